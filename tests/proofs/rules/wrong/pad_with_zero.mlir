func.func @src(%a: tensor<?xf32>, %v: f32, %hi: index) -> tensor<?xf32> {
  %r = tensor.pad %a low[0] high[%hi] { ^bb0(%k0: index): tensor.yield %v : f32 } : tensor<?xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @tgt(%a: tensor<?xf32>, %v: f32, %hi: index) -> tensor<?xf32> {
  %z = arith.constant 0.0 : f32
  %r = tensor.pad %a low[0] high[%hi] { ^bb0(%k0: index): tensor.yield %z : f32 } : tensor<?xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}
