func.func @f(%v: vector<2xi8>, %w: vector<2xi8>) -> (vector<4xi8>, vector<2xi8>) {
  %z = vector.shuffle %v, %w [0, 2, 1, 3] : vector<2xi8>, vector<2xi8>
  return %z, %v : vector<4xi8>, vector<2xi8>
}
