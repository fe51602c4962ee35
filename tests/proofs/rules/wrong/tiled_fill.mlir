func.func @src(%d: tensor<?xf32>, %v: f32) -> tensor<?xf32> {
  %r = linalg.fill ins(%v : f32) outs(%d : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @tgt(%d: tensor<?xf32>, %v: f32) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %n = tensor.dim %d, %c0 : tensor<?xf32>
  %x = tensor.splat %v : tensor<4xf32>
  %r = scf.for %i = %c0 to %n step %c4 iter_args(%t = %d) -> tensor<?xf32> {
  %u = tensor.insert_slice %x into %t[%i] [4] [1] : tensor<4xf32> into tensor<?xf32>
  scf.yield %u : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}
