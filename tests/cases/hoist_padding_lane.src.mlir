// expect: refuted
// The out-of-bounds lane is carried in the vector instead of being reset to the padding value on each iteration.
// passes: --loop-invariant-subset-hoisting
// target: output of mlir-opt; wrong in 19, 22
// witness: [[1, 2, 3], 2] gives ret0=[18,18,18]; the target gives ret0=[24,24,24]
func.func @f(%t: tensor<3xi32>, %n: index) -> tensor<3xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %pad = arith.constant 0 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %t) -> tensor<3xi32> {
    %v = vector.transfer_read %a[%c0], %pad {in_bounds = [false]} : tensor<3xi32>, vector<4xi32>
    %s = vector.reduction <add>, %v : vector<4xi32> into i32
    %w = vector.broadcast %s : i32 to vector<4xi32>
    %b = vector.transfer_write %w, %a[%c0] {in_bounds = [false]} : vector<4xi32>, tensor<3xi32>
    scf.yield %b : tensor<3xi32>
  }
  return %r : tensor<3xi32>
}
