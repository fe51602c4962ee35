func.func @f(%bytes: memref<?xi8>, %x: f32) {
  %c8 = arith.constant 8 : index
  %v = memref.view %bytes[%c8][] : memref<?xi8> to memref<1xf32>
  affine.store %x, %v[0] : memref<1xf32>
  return
}
