// expect: proved
// A collapse followed by an expand keeps the row-major order, as the reshape does.
func.func @f(%t: tensor<?x6xi32>) -> tensor<?x3xi32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %n = tensor.dim %t, %c0 : tensor<?x6xi32>
  %rows = arith.muli %n, %c2 : index
  %shape = tensor.from_elements %rows, %c3 : tensor<2xindex>
  %r = tensor.reshape %t(%shape) : (tensor<?x6xi32>, tensor<2xindex>) -> tensor<?x3xi32>
  return %r : tensor<?x3xi32>
}
