func.func @f(%m: memref<4xi8>, %n: memref<4xi8>) -> memref<i8> {
  %base, %offset, %size, %stride = memref.extract_strided_metadata %n : memref<4xi8> -> memref<i8>, index, index, index
  return %base : memref<i8>
}
