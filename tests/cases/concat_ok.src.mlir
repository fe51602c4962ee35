// expect: proved
// The two pieces together cover every row of the empty tensor, so nothing undefined is left in the result.
func.func @f(%a: tensor<?x3xi32>, %x: i32) -> tensor<?x3xi32> {
  %e = tensor.empty() : tensor<2x3xi32>
  %b = linalg.fill ins(%x : i32) outs(%e : tensor<2x3xi32>) -> tensor<2x3xi32>
  %r = tensor.concat dim(0) %a, %b : (tensor<?x3xi32>, tensor<2x3xi32>) -> tensor<?x3xi32>
  return %r : tensor<?x3xi32>
}
