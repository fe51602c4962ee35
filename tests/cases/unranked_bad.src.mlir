// expect: refuted
// It is wrong from rank 3 on.
func.func @f(%t: tensor<*xi8>) -> index {
  %rank = tensor.rank %t : tensor<*xi8>
  return %rank : index
}
// against itself: bounded
