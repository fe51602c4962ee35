// When the expansion may be skipped, nothing checks that the empty tensor has as many elements as the slice.

func.func @src(%x: f32, %d: tensor<3x4x2xf32> {sliceproof.single = [1, 2]}, %n: index, %c: i1) -> (tensor<3x?xf32>, tensor<3x4x2xf32>)
    attributes {sliceproof.any_rank} {
  %c4 = arith.constant 4 : index
  %agree = arith.cmpi eq, %n, %c4 : index
  cf.assert %agree, "element_counts_agree"
  %e = tensor.empty(%n) : tensor<3x?xf32>
  %t = linalg.fill ins(%x : f32) outs(%e : tensor<3x?xf32>) -> tensor<3x?xf32>
  %r = scf.if %c -> tensor<3x4x2xf32> {
    %four = tensor.cast %t : tensor<3x?xf32> to tensor<3x4xf32>
    %rows = tensor.expand_shape %four [[0], [1, 2]] output_shape [3, 2, 2] : tensor<3x4xf32> into tensor<3x2x2xf32>
    %u = tensor.insert_slice %rows into %d[0, 1, 0] [3, 2, 2] [1, 1, 1] : tensor<3x2x2xf32> into tensor<3x4x2xf32>
    scf.yield %u : tensor<3x4x2xf32>
  } else {
    scf.yield %d : tensor<3x4x2xf32>
  }
  return %t, %r : tensor<3x?xf32>, tensor<3x4x2xf32>
}

func.func @tgt(%x: f32, %d: tensor<3x4x2xf32>, %n: index, %c: i1) -> (tensor<3x?xf32>, tensor<3x4x2xf32>) {
  %slice = tensor.extract_slice %d[0, 1, 0] [3, 2, 2] [1, 1, 1] : tensor<3x4x2xf32> to tensor<3x2x2xf32>
  %flat = tensor.collapse_shape %slice [[0], [1, 2]] : tensor<3x2x2xf32> into tensor<3x4xf32>
  %e = tensor.cast %flat : tensor<3x4xf32> to tensor<3x?xf32>
  %t = linalg.fill ins(%x : f32) outs(%e : tensor<3x?xf32>) -> tensor<3x?xf32>
  %r = scf.if %c -> tensor<3x4x2xf32> {
    %four = tensor.cast %t : tensor<3x?xf32> to tensor<3x4xf32>
    %rows = tensor.expand_shape %four [[0], [1, 2]] output_shape [3, 2, 2] : tensor<3x4xf32> into tensor<3x2x2xf32>
    %u = tensor.insert_slice %rows into %d[0, 1, 0] [3, 2, 2] [1, 1, 1] : tensor<3x2x2xf32> into tensor<3x4x2xf32>
    scf.yield %u : tensor<3x4x2xf32>
  } else {
    scf.yield %d : tensor<3x4x2xf32>
  }
  return %t, %r : tensor<3x?xf32>, tensor<3x4x2xf32>
}
