func.func @f(%m: memref<2xvector<2xi8>>, %v: vector<2xi8>) -> vector<2xi8> {
  affine.store %v, %m[0] : memref<2xvector<2xi8>>
  %r = arith.addi %v, %v : vector<2xi8>
  return %r : vector<2xi8>
}
