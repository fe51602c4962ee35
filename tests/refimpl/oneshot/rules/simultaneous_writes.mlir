func.func @f(%t: tensor<4xi32>, %x: i32, %y: i32) -> (tensor<4xi32>, tensor<4xi32>) {
  %r:2 = func.call @fill_both(%t, %t, %x, %y) : (tensor<4xi32>, tensor<4xi32>, i32, i32) -> (tensor<4xi32>, tensor<4xi32>)
  return %r#0, %r#1 : tensor<4xi32>, tensor<4xi32>
}
func.func @fill_both(%a: tensor<4xi32>, %b: tensor<4xi32>, %x: i32, %y: i32) -> (tensor<4xi32>, tensor<4xi32>) {
  %p = linalg.fill ins(%x : i32) outs(%a : tensor<4xi32>) -> tensor<4xi32>
  %q = linalg.fill ins(%y : i32) outs(%b : tensor<4xi32>) -> tensor<4xi32>
  return %p, %q : tensor<4xi32>, tensor<4xi32>
}
