// expect: unsupported
// The threads may be summed in any order.
func.func @f(%m: memref<3xf32>) -> f32 {
  %zero = arith.constant 0.0 : f32
  %r = affine.for %i = 0 to 3 iter_args(%a = %zero) -> f32 {
    %x = affine.load %m[%i] : memref<3xf32>
    %sum = arith.addf %a, %x : f32
    affine.yield %sum : f32
  }
  return %r : f32
}
