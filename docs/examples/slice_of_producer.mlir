// To get a slice of an elementwise op's result, run the op on that slice of its input.
func.func private @scale(f32, tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
    attributes {sliceproof.elementwise, sliceproof.ignores_init}

func.func @src(%x: f32, %t: tensor<?xf32>, %init: tensor<?xf32>, %o: index, %n: index) -> tensor<?xf32>
    attributes {sliceproof.any_rank} {
  %all = func.call @scale(%x, %t, %init) : (f32, tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %r = tensor.extract_slice %all[%o] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @tgt(%x: f32, %t: tensor<?xf32>, %init: tensor<?xf32>, %o: index, %n: index) -> tensor<?xf32> {
  %part = tensor.extract_slice %t[%o] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  %e = tensor.empty(%n) : tensor<?xf32>
  %r = func.call @scale(%x, %part, %e) : (f32, tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
