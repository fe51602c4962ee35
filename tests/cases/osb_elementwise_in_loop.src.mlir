// expect: refuted
// An elementwise op in a loop overwrites a loop-invariant input.
// passes: --one-shot-bufferize=bufferize-function-boundaries
// target: written to show a reported mistake
// witness: [[1, 2], 10, 3] gives ret0=12; the target gives ret0=16
// report: https://github.com/llvm/llvm-project/issues/90019
func.func @f(%step: tensor<2xi32>, %v: i32, %n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %e = tensor.empty() : tensor<2xi32>
  %base = linalg.fill ins(%v : i32) outs(%e : tensor<2xi32>) -> tensor<2xi32>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%acc = %v) -> i32 {
    %s = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%base, %step : tensor<2xi32>, tensor<2xi32>) outs(%e : tensor<2xi32>) {
    ^bb0(%p: i32, %q: i32, %unused: i32):
      %pq = arith.addi %p, %q : i32
      linalg.yield %pq : i32
    } -> tensor<2xi32>
    %x = tensor.extract %s[%c1] : tensor<2xi32>
    scf.yield %x : i32
  }
  return %r : i32
}
