// expect: refuted
// A row's offset becomes a shift of half as many bytes.
func.func @f(%bytes: memref<?xi8>, %x: f32) {
  %c0 = arith.constant 0 : index
  %v = memref.view %bytes[%c0][] : memref<?xi8> to memref<2x2xf32>
  affine.store %x, %v[1, 0] : memref<2x2xf32>
  return
}
