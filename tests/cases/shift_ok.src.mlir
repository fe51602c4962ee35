// expect: proved
// The overlapping input is saved to a fresh buffer first, and the last copy moves each element onto itself.
func.func @f(%t: tensor<5xi32>) -> tensor<5xi32> {
  %head = tensor.extract_slice %t[0] [4] [1] : tensor<5xi32> to tensor<4xi32>
  %tail = tensor.extract_slice %t[1] [4] [1] : tensor<5xi32> to tensor<4xi32>
  %moved = linalg.copy ins(%head : tensor<4xi32>) outs(%tail : tensor<4xi32>) -> tensor<4xi32>
  %r = tensor.insert_slice %moved into %t[1] [4] [1] : tensor<4xi32> into tensor<5xi32>
  return %r : tensor<5xi32>
}
