// expect: proved
// A negative size is undefined behaviour in the source, and inserting an empty tensor of zero elements changes nothing.
func.func @f(%t: tensor<4xi32>, %d: tensor<6xi32>, %n: index) -> tensor<6xi32> {
  %s = tensor.extract_slice %t[0] [%n] [1] : tensor<4xi32> to tensor<?xi32>
  %r = tensor.insert_slice %s into %d[1] [%n] [1] : tensor<?xi32> into tensor<6xi32>
  return %r : tensor<6xi32>
}
