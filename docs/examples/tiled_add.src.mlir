func.func @add(%a: tensor<?xi32>, %b: tensor<?xi32>) -> tensor<?xi32> {
  %sum = linalg.add ins(%a, %b : tensor<?xi32>, tensor<?xi32>) outs(%b : tensor<?xi32>) -> tensor<?xi32>
  return %sum : tensor<?xi32>
}
