// expect: refuted
// Adding +0.0 turns -0.0 into +0.0, which has other bits.
// witness: t = [-0.0, 1.0]
func.func @f(%t: tensor<2xf32>) -> tensor<2xf32> {
  %zero = arith.constant 0.0 : f32
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%t : tensor<2xf32>) outs(%t : tensor<2xf32>) {
  ^bb0(%x: f32, %old: f32):
    %v = arith.addf %x, %zero : f32
    linalg.yield %v : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}
