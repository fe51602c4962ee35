// expect: proved
// A subview has the base of its source.
func.func @f(%m: memref<4xi8>, %n: memref<4xi8>) -> memref<i8> {
  %v = memref.subview %m[1] [2] [1] : memref<4xi8> to memref<2xi8, strided<[1], offset: 1>>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %v : memref<2xi8, strided<[1], offset: 1>> -> memref<i8>, index, index, index
  return %base : memref<i8>
}
