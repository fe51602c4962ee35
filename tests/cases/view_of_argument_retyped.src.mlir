// expect: unsupported
// The two programs view the bytes as different types.
func.func @f(%bytes: memref<?xi8>, %x: f32) {
  %c0 = arith.constant 0 : index
  %v = memref.view %bytes[%c0][] : memref<?xi8> to memref<2x2xf32>
  affine.store %x, %v[1, 0] : memref<2x2xf32>
  return
}
