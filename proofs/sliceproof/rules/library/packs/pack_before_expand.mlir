// A pack of the inner part of a split dimension can tile that dimension before it is split. The tile must divide the
// part, or the padding after each row would move to the very end.
// MLIR: BubbleUpPackOpThroughReshapeOp (--test-linalg-data-layout-propagation)

func.func @src(%t: tensor<?x?xf32> {sliceproof.single = [1]}, %d: tensor<?x2x?x4xf32>, %rows: index, %n: index,
    %x: f32) -> tensor<?x2x?x4xf32>
    attributes {sliceproof.any_rank} {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %rest = arith.remsi %n, %c4 : index
  %full = arith.cmpi eq, %rest, %c0 : index
  cf.assert %full, "the tile divides the inner dimension"
  %u = tensor.expand_shape %t [[0], [1, 2]] output_shape [%rows, 2, %n] : tensor<?x?xf32> into tensor<?x2x?xf32>
  %r = linalg.pack %u padding_value(%x : f32) inner_dims_pos = [2] inner_tiles = [4]
      into %d : tensor<?x2x?xf32> -> tensor<?x2x?x4xf32>
  return %r : tensor<?x2x?x4xf32>
}

func.func @tgt(%t: tensor<?x?xf32>, %d: tensor<?x2x?x4xf32>, %rows: index, %n: index, %x: f32) -> tensor<?x2x?x4xf32> {
  %c2 = arith.constant 2 : index
  %tiles = tensor.dim %d, %c2 : tensor<?x2x?x4xf32>
  %all = arith.muli %tiles, %c2 : index
  %e = tensor.empty(%rows, %all) : tensor<?x?x4xf32>
  %u = linalg.pack %t padding_value(%x : f32) inner_dims_pos = [1] inner_tiles = [4]
      into %e : tensor<?x?xf32> -> tensor<?x?x4xf32>
  %r = tensor.expand_shape %u [[0], [1, 2], [3]] output_shape [%rows, 2, %tiles, 4]
      : tensor<?x?x4xf32> into tensor<?x2x?x4xf32>
  return %r : tensor<?x2x?x4xf32>
}
