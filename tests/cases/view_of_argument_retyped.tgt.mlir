func.func @f(%bytes: memref<?xi8>, %x: f32) {
  %c8 = arith.constant 8 : index
  %v = memref.view %bytes[%c8][] : memref<?xi8> to memref<1xi32>
  %y = arith.bitcast %x : f32 to i32
  affine.store %y, %v[0] : memref<1xi32>
  return
}
