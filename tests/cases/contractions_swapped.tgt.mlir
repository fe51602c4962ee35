#k = affine_map<(k) -> (k)>
#dot = {indexing_maps = [#k, #k, affine_map<(k) -> ()>], iterator_types = ["reduction"]}
func.func @f(%v: vector<2xf32>, %w: vector<2xf32>, %acc: f32) -> f32 {
  %s = vector.contract #dot %w, %w, %acc : vector<2xf32>, vector<2xf32> into f32
  %r = vector.contract #dot %v, %v, %s : vector<2xf32>, vector<2xf32> into f32
  return %r : f32
}
