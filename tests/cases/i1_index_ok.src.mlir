// expect: proved
// Addition on i1 is exclusive or, and index_cast sign-extends true to -1.
func.func @f(%p: tensor<3xi1>, %q: tensor<3xi1>) -> tensor<3xindex> {
  %r = tensor.generate {
  ^bb0(%i: index):
    %x = tensor.extract %p[%i] : tensor<3xi1>
    %y = tensor.extract %q[%i] : tensor<3xi1>
    %s = arith.addi %x, %y : i1
    %v = arith.index_cast %s : i1 to index
    tensor.yield %v : index
  } : tensor<3xindex>
  return %r : tensor<3xindex>
}
