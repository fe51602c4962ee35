// expect: refuted
// A product is lost.
#k = affine_map<(k) -> (k)>
#dot = {indexing_maps = [#k, #k, affine_map<(k) -> ()>], iterator_types = ["reduction"]}
func.func @f(%v: vector<2xf32>, %w: vector<2xf32>, %acc: f32) -> f32 {
  %r = vector.contract #dot %v, %w, %acc : vector<2xf32>, vector<2xf32> into f32
  return %r : f32
}
