// expect: refuted
// the target fills a tensor whose buffer is freed
func.func @fill_after_free(%v: i32) -> tensor<2xi32> {
  %e = tensor.empty() : tensor<2xi32>
  %r = linalg.fill ins(%v : i32) outs(%e : tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}
