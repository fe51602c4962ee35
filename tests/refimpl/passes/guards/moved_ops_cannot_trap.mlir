// The destination would be computed above the assert that guards its own insertion.
func.func @f(%a: tensor<4xi32>, %v: i32, %i: index, %c: i1) -> tensor<4xi32> {
  %e = tensor.empty() : tensor<2xi32>
  %t = linalg.fill ins(%v : i32) outs(%e : tensor<2xi32>) -> tensor<2xi32>
  cf.assert %c, "%i is in bounds"
  %d = tensor.insert %v into %a[%i] : tensor<4xi32>
  %u = tensor.insert_slice %t into %d[1] [2] [1] : tensor<2xi32> into tensor<4xi32>
  return %u : tensor<4xi32>
}
