// Small into middle into big into %d.
func.func @f(%d: tensor<?xi32>, %v: i32, %o: index) -> tensor<?xi32> {
  %small = tensor.empty() : tensor<2xi32>
  %t = linalg.fill ins(%v : i32) outs(%small : tensor<2xi32>) -> tensor<2xi32>
  %middle = tensor.empty() : tensor<4xi32>
  %a = tensor.insert_slice %t into %middle[1] [2] [1] : tensor<2xi32> into tensor<4xi32>
  %big = tensor.empty() : tensor<8xi32>
  %b = tensor.insert_slice %a into %big[3] [4] [1] : tensor<4xi32> into tensor<8xi32>
  %r = tensor.insert_slice %b into %d[%o] [8] [1] : tensor<8xi32> into tensor<?xi32>
  return %r : tensor<?xi32>
}
