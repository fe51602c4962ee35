// expect: proved
// A buffer of any layout is copied before it is collapsed.
func.func @f(%t: tensor<?x2xi8>) -> tensor<?xi8> {
  %r = tensor.collapse_shape %t [[0, 1]] : tensor<?x2xi8> into tensor<?xi8>
  return %r : tensor<?xi8>
}
