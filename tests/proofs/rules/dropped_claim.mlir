// expect: refuted
// With n = 2 the source gives f(g(x)) and the target f(f(x)); the select changes nothing.
func.func private @f(tensor<?xi32>) -> tensor<?xi32>
    attributes {sliceproof.returns_init_shape}
func.func private @g(tensor<?xi32>) -> tensor<?xi32>
    attributes {sliceproof.returns_init_shape}

func.func @src(%x: tensor<?xi32>, %n: index) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x, %b = %x) -> (tensor<?xi32>, tensor<?xi32>) {
    %g = func.call @g(%a) : (tensor<?xi32>) -> tensor<?xi32>
    %f = func.call @f(%a) : (tensor<?xi32>) -> tensor<?xi32>
    scf.yield %g, %f : tensor<?xi32>, tensor<?xi32>
  }
  return %r#1 : tensor<?xi32>
}

func.func @tgt(%x: tensor<?xi32>, %n: index) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%t = %x) -> tensor<?xi32> {
    %yes = arith.cmpi sge, %i, %c0 : index
    %u = arith.select %yes, %t, %x : tensor<?xi32>
    %f = func.call @f(%u) : (tensor<?xi32>) -> tensor<?xi32>
    scf.yield %f : tensor<?xi32>
  }
  return %r : tensor<?xi32>
}
