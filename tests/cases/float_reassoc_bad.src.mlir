// expect: refuted
// Float addition rounds, so (a + b) + c is not a + (b + c).
// witness: a = [1.0e8], b = [-1.0e8], c = [1.0]
func.func @f(%a: tensor<1xf32>, %b: tensor<1xf32>, %c: tensor<1xf32>) -> tensor<1xf32> {
  %e = tensor.empty() : tensor<1xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a, %b, %c : tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) outs(%e : tensor<1xf32>) {
  ^bb0(%x: f32, %y: f32, %z: f32, %old: f32):
    %s = arith.addf %x, %y : f32
    %v = arith.addf %s, %z : f32
    linalg.yield %v : f32
  } -> tensor<1xf32>
  return %r : tensor<1xf32>
}
