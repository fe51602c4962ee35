func.func @f(%t: tensor<4xi32>, %u: tensor<4xi32>, %x: i32, %i: index, %c: i1) -> tensor<4xi32> {
  %w = tensor.insert %x into %t[%i] : tensor<4xi32>
  %r = arith.select %c, %w, %u : tensor<4xi32>
  return %r : tensor<4xi32>
}
