// expect: unknown
// The vector goes to another cell. The interpreter has no such cells.
func.func @f(%m: memref<2xvector<2xi8>>, %v: vector<2xi8>) -> vector<2xi8> {
  affine.store %v, %m[0] : memref<2xvector<2xi8>>
  %w = affine.load %m[0] : memref<2xvector<2xi8>>
  %r = arith.addi %w, %v : vector<2xi8>
  return %r : vector<2xi8>
}
