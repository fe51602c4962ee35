func.func @src(%a: tensor<?x?xf32>, %v: f32, %l0: index, %l1: index, %h0: index, %h1: index, %i: index, %j: index, %m: index, %n: index) -> tensor<?x?xf32> {
  %p = tensor.pad %a low[%l0, %l1] high[%h0, %h1] { ^bb0(%k0: index, %k1: index): tensor.yield %v : f32 } : tensor<?x?xf32> to tensor<?x?xf32>
  %r = tensor.extract_slice %p[%i, %j] [%m, %n] [1, 1] : tensor<?x?xf32> to tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

func.func @tgt(%a: tensor<?x?xf32>, %v: f32, %l0: index, %l1: index, %h0: index, %h1: index, %i: index, %j: index, %m: index, %n: index) -> tensor<?x?xf32> {
  %p = arith.subi %i, %l0 : index
  %q = arith.subi %j, %l1 : index
  %r = tensor.extract_slice %a[%p, %q] [%m, %n] [1, 1] : tensor<?x?xf32> to tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
