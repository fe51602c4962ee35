// RUN: mlir-opt %s --test-vector-to-vector-lowering
func.func @f(%t: tensor<1x2xi32>, %i: index, %x: i32) -> vector<1x2xi32> {
  %c0 = arith.constant 0 : index
  %r = vector.transfer_read %t[%i, %c0], %x : tensor<1x2xi32>, vector<1x2xi32>
  return %r : vector<1x2xi32>
}
