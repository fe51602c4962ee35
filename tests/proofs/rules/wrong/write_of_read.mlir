func.func @src(%a: tensor<?xf32>, %v: f32, %i: index, %j: index) -> tensor<?xf32> {
  %x = vector.transfer_read %a[%i], %v : tensor<?xf32>, vector<4xf32>
  %r = vector.transfer_write %x, %a[%j] : vector<4xf32>, tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @tgt(%a: tensor<?xf32>, %v: f32, %i: index, %j: index) -> tensor<?xf32> {
  %r = tensor.cast %a : tensor<?xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}
