// expect: unsupported
// With n = 2, and f for the op that is not supported, the source gives f(x + x) and the target f(f(x)).
func.func @f(%x: vector<2xi32>, %n: index) -> vector<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x, %b = %x) -> (vector<2xi32>, vector<2xi32>) {
    %g = arith.addi %a, %a : vector<2xi32>
    %f = llvm.intr.smin(%a, %a) : (vector<2xi32>, vector<2xi32>) -> vector<2xi32>
    %unused = llvm.intr.smin(%b, %b) : (vector<2xi32>, vector<2xi32>) -> vector<2xi32>
    scf.yield %g, %f : vector<2xi32>, vector<2xi32>
  }
  return %r#1 : vector<2xi32>
}
