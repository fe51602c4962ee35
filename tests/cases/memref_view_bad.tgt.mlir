func.func @f(%x: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %bytes = memref.alloc() : memref<8xi8>
  %v = memref.view %bytes[%c0][] : memref<8xi8> to memref<2xf32>
  affine.store %x, %v[1] : memref<2xf32>
  %r = affine.load %v[0] : memref<2xf32>
  memref.dealloc %bytes : memref<8xi8>
  return %r : f32
}
