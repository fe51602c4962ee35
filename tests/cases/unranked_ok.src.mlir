// expect: bounded
// An unranked argument is checked rank by rank.
func.func @f(%t: tensor<*xi8>) -> index {
  %rank = tensor.rank %t : tensor<*xi8>
  return %rank : index
}
// against itself: bounded
