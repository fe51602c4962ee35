// When the expansion may be skipped, nothing checks that the empty tensor has as many elements as the slice.

func.func @src(%x: f32, %d: tensor<4x2xf32>, %n: index, %c: i1) -> (tensor<?xf32>, tensor<4x2xf32>) {
  %c4 = arith.constant 4 : index
  %agree = arith.cmpi eq, %n, %c4 : index
  cf.assert %agree, "element_counts_agree"
  %e = tensor.empty(%n) : tensor<?xf32>
  %t = linalg.fill ins(%x : f32) outs(%e : tensor<?xf32>) -> tensor<?xf32>
  %r = scf.if %c -> tensor<4x2xf32> {
    %four = tensor.cast %t : tensor<?xf32> to tensor<4xf32>
    %rows = tensor.expand_shape %four [[0, 1]] output_shape [2, 2] : tensor<4xf32> into tensor<2x2xf32>
    %u = tensor.insert_slice %rows into %d[1, 0] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<4x2xf32>
    scf.yield %u : tensor<4x2xf32>
  } else {
    scf.yield %d : tensor<4x2xf32>
  }
  return %t, %r : tensor<?xf32>, tensor<4x2xf32>
}

func.func @tgt(%x: f32, %d: tensor<4x2xf32>, %n: index, %c: i1) -> (tensor<?xf32>, tensor<4x2xf32>) {
  %slice = tensor.extract_slice %d[1, 0] [2, 2] [1, 1] : tensor<4x2xf32> to tensor<2x2xf32>
  %flat = tensor.collapse_shape %slice [[0, 1]] : tensor<2x2xf32> into tensor<4xf32>
  %e = tensor.cast %flat : tensor<4xf32> to tensor<?xf32>
  %t = linalg.fill ins(%x : f32) outs(%e : tensor<?xf32>) -> tensor<?xf32>
  %r = scf.if %c -> tensor<4x2xf32> {
    %four = tensor.cast %t : tensor<?xf32> to tensor<4xf32>
    %rows = tensor.expand_shape %four [[0, 1]] output_shape [2, 2] : tensor<4xf32> into tensor<2x2xf32>
    %u = tensor.insert_slice %rows into %d[1, 0] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<4x2xf32>
    scf.yield %u : tensor<4x2xf32>
  } else {
    scf.yield %d : tensor<4x2xf32>
  }
  return %t, %r : tensor<?xf32>, tensor<4x2xf32>
}
