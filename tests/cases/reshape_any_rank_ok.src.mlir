// expect: proved
// A size is read from the list of a reshape to a dynamic rank.
func.func @f(%t: tensor<?xi8>, %n: tensor<?xindex>) -> index {
  %c1 = arith.constant 1 : index
  %u = tensor.reshape %t(%n) : (tensor<?xi8>, tensor<?xindex>) -> tensor<*xi8>
  %v = tensor.cast %u : tensor<*xi8> to tensor<?x?xi8>
  %r = tensor.dim %v, %c1 : tensor<?x?xi8>
  return %r : index
}
