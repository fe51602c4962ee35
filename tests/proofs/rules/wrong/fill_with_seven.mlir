func.func @src(%a: tensor<?xi32>, %v: i32) -> tensor<?xi32> {
  %r = linalg.fill ins(%v : i32) outs(%a : tensor<?xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}

func.func @tgt(%a: tensor<?xi32>, %v: i32) -> tensor<?xi32> {
  %z = arith.constant -7 : i32
  %r = linalg.fill ins(%z : i32) outs(%a : tensor<?xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}
