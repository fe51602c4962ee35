func.func @f(%x: vector<2xi32>, %n: index) -> vector<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%t = %x) -> vector<2xi32> {
    %yes = arith.cmpi sge, %i, %c0 : index
    %u = arith.select %yes, %t, %x : vector<2xi32>
    %f = llvm.intr.smin(%u, %u) : (vector<2xi32>, vector<2xi32>) -> vector<2xi32>
    scf.yield %f : vector<2xi32>
  }
  return %r : vector<2xi32>
}
