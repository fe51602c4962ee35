func.func @f(%t: tensor<4xi32>, %x: i32, %i: index, %c: i1) -> tensor<4xi32> {
  %r = scf.if %c -> tensor<4xi32> {
    %w = tensor.insert %x into %t[%i] : tensor<4xi32>
    scf.yield %w : tensor<4xi32>
  } else {
    scf.yield %t : tensor<4xi32>
  }
  return %r : tensor<4xi32>
}
