// The slices of %big are in the branches, so the slice of %d goes in front of both.
func.func @f(%d: tensor<?xi32>, %v: i32, %w: i32, %c: i1) -> tensor<?xi32> {
  %e = tensor.empty() : tensor<2xi32>
  %t = scf.if %c -> tensor<2xi32> {
    %x = linalg.fill ins(%v : i32) outs(%e : tensor<2xi32>) -> tensor<2xi32>
    scf.yield %x : tensor<2xi32>
  } else {
    %y = linalg.fill ins(%w : i32) outs(%e : tensor<2xi32>) -> tensor<2xi32>
    scf.yield %y : tensor<2xi32>
  }
  %big = tensor.empty() : tensor<4xi32>
  %a = tensor.insert_slice %t into %big[1] [2] [1] : tensor<2xi32> into tensor<4xi32>
  %r = tensor.insert_slice %a into %d[1] [4] [1] : tensor<4xi32> into tensor<?xi32>
  return %r : tensor<?xi32>
}
