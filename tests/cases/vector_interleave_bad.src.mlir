// expect: refuted
// The odd lanes are taken for the first operand.
func.func @f(%v: vector<2xi8>, %w: vector<2xi8>) -> (vector<4xi8>, vector<2xi8>) {
  %z = vector.interleave %v, %w : vector<2xi8> -> vector<4xi8>
  %even, %odd = vector.deinterleave %z : vector<4xi8> -> vector<2xi8>
  return %z, %odd : vector<4xi8>, vector<2xi8>
}
