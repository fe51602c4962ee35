// expect: proved
// A subview is its base buffer, reinterpreted.
func.func @f(%m: memref<4x6xi8>, %o: index, %x: i8) {
  %v = memref.subview %m[%o, 1] [2, 2] [1, 2] : memref<4x6xi8> to memref<2x2xi8, strided<[6, 2], offset: ?>>
  linalg.fill ins(%x : i8) outs(%v : memref<2x2xi8, strided<[6, 2], offset: ?>>)
  return
}
