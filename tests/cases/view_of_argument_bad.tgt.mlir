func.func @f(%bytes: memref<?xi8>, %x: f32) {
  %c4 = arith.constant 4 : index
  %v = memref.view %bytes[%c4][] : memref<?xi8> to memref<1xf32>
  affine.store %x, %v[0] : memref<1xf32>
  return
}
