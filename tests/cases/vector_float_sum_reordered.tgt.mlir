func.func @f(%v: vector<3xf32>) -> f32 {
  %a = vector.extract %v[0] : f32 from vector<3xf32>
  %b = vector.extract %v[1] : f32 from vector<3xf32>
  %c = vector.extract %v[2] : f32 from vector<3xf32>
  %bc = arith.addf %b, %c : f32
  %sum = arith.addf %a, %bc : f32
  return %sum : f32
}
