func.func @src(%a: tensor<?x?xf32>, %v: f32, %l0: index, %l1: index, %h0: index, %h1: index) -> tensor<?x?xf32> {
  %r = tensor.pad %a low[%l0, %l1] high[%h0, %h1] { ^bb0(%k0: index, %k1: index): tensor.yield %v : f32 } : tensor<?x?xf32> to tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

func.func @tgt(%a: tensor<?x?xf32>, %v: f32, %l0: index, %l1: index, %h0: index, %h1: index) -> tensor<?x?xf32> {
  %r = tensor.cast %a : tensor<?x?xf32> to tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
