// expect: unsupported
// With n = 2 the source gives swap(x + x) and the target swap(swap(x)), which is x.
func.func @f(%x: vector<2xi32>, %n: index) -> vector<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x, %b = %x) -> (vector<2xi32>, vector<2xi32>) {
    %g = arith.addi %a, %a : vector<2xi32>
    %f = vector.shuffle %a, %a [1, 0] : vector<2xi32>, vector<2xi32>
    %unused = vector.shuffle %b, %b [1, 0] : vector<2xi32>, vector<2xi32>
    scf.yield %g, %f : vector<2xi32>, vector<2xi32>
  }
  return %r#1 : vector<2xi32>
}
