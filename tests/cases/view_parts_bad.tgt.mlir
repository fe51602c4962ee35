func.func @f(%x: f32, %y: i16) -> (f32, i16) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %bytes = memref.alloc() : memref<12xi8>
  %v = memref.view %bytes[%c0][] : memref<12xi8> to memref<2xf32>
  %w = memref.view %bytes[%c8][] : memref<12xi8> to memref<2xi16>
  affine.store %x, %v[1] : memref<2xf32>
  affine.store %y, %w[1] : memref<2xi16>
  %p = affine.load %v[1] : memref<2xf32>
  %q = affine.load %w[0] : memref<2xi16>
  memref.dealloc %bytes : memref<12xi8>
  return %p, %q : f32, i16
}
