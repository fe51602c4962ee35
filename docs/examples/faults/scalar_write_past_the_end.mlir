// RUN: mlir-opt %s --test-scalar-vector-transfer-lowering
func.func @f(%v: vector<1xi32>, %d: tensor<2xi32>, %i: index) -> tensor<2xi32> {
  %r = vector.transfer_write %v, %d[%i] : vector<1xi32>, tensor<2xi32>
  return %r : tensor<2xi32>
}
