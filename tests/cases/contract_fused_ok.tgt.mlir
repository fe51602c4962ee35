#k = affine_map<(k) -> (k)>
#dot = {indexing_maps = [#k, #k, affine_map<(k) -> ()>], iterator_types = ["reduction"]}
func.func @f(%v: vector<2xf32>, %w: vector<2xf32>, %acc: f32) -> f32 {
  %a, %b = vector.to_elements %v : vector<2xf32>
  %c, %d = vector.to_elements %w : vector<2xf32>
  %s = math.fma %b, %d, %acc : f32
  %r = math.fma %a, %c, %s : f32
  return %r : f32
}
