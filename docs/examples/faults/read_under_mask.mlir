// RUN: mlir-opt %s --canonicalize
func.func @f(%v: vector<2xi32>, %d: tensor<2xi32>, %m: vector<2xi1>, %x: i32) -> vector<2xi32> {
  %c0 = arith.constant 0 : index
  %u = vector.transfer_write %v, %d[%c0] {in_bounds = [true]} : vector<2xi32>, tensor<2xi32>
  %r = vector.mask %m { vector.transfer_read %u[%c0], %x {in_bounds = [true]} : tensor<2xi32>, vector<2xi32> } : vector<2xi1> -> vector<2xi32>
  return %r : vector<2xi32>
}
