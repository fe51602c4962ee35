func.func @f(%v: vector<2xi8>) -> i8 {
  %a = memref.alloca() {alignment = 2} : memref<2xi8>
  %w = vector.type_cast %a : memref<2xi8> to memref<vector<2xi8>>
  memref.store %v, %w[] : memref<vector<2xi8>>
  %r = affine.load %a[1] : memref<2xi8>
  return %r : i8
}
