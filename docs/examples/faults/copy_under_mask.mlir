// RUN: mlir-opt %s --canonicalize
func.func @f(%t: tensor<2xi32>, %d: tensor<2xi32>, %m: vector<2xi1>, %x: i32) -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %v = vector.transfer_read %t[%c0], %x {in_bounds = [true]} : tensor<2xi32>, vector<2xi32>
  %r = vector.transfer_write %v, %d[%c0], %m {in_bounds = [true]} : vector<2xi32>, tensor<2xi32>
  return %r : tensor<2xi32>
}
