// RUN: mlir-opt %s --canonicalize
func.func @f(%v: vector<2xi32>, %w: vector<2xi32>, %d: tensor<2x2xi32>, %x: i32) -> vector<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = vector.transfer_write %v, %d[%c1, %c0] {in_bounds = [true]} : vector<2xi32>, tensor<2x2xi32>
  %b = vector.transfer_write %w, %a[%c0, %c0] {in_bounds = [true], permutation_map = affine_map<(i, j) -> (i)>} : vector<2xi32>, tensor<2x2xi32>
  %r = vector.transfer_read %b[%c1, %c0], %x {in_bounds = [true]} : tensor<2x2xi32>, vector<2xi32>
  return %r : vector<2xi32>
}
