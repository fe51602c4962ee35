// expect: proved
// Adding -0.0 returns every float unchanged, both zeros included, and a NaN for a NaN.
func.func @f(%t: tensor<2xf32>) -> tensor<2xf32> {
  %zero = arith.constant -0.0 : f32
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%t : tensor<2xf32>) outs(%t : tensor<2xf32>) {
  ^bb0(%x: f32, %old: f32):
    %v = arith.addf %x, %zero : f32
    linalg.yield %v : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}
