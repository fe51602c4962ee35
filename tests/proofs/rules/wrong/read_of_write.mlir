func.func @src(%a: tensor<?xf32>, %x: vector<4xf32>, %v: f32, %i: index, %j: index) -> vector<4xf32> {
  %w = vector.transfer_write %x, %a[%i] : vector<4xf32>, tensor<?xf32>
  %r = vector.transfer_read %w[%j], %v : tensor<?xf32>, vector<4xf32>
  return %r : vector<4xf32>
}

func.func @tgt(%a: tensor<?xf32>, %x: vector<4xf32>, %v: f32, %i: index, %j: index) -> vector<4xf32> {
  %r = vector.broadcast %x : vector<4xf32> to vector<4xf32>
  return %r : vector<4xf32>
}
