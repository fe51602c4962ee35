func.func @f(%m: memref<3xf32>) -> f32 {
  %r = affine.parallel (%i) = (0) to (3) reduce ("addf") -> f32 {
    %x = affine.load %m[%i] : memref<3xf32>
    affine.yield %x : f32
  }
  return %r : f32
}
