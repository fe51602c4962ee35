// To split an unpacked dimension, split its tile numbers and then unpack. The tile must divide the inner part, or a
// tile would span two rows.
// MLIR: PushDownUnPackOpThroughReshapeOp (--test-linalg-data-layout-propagation)

func.func @src(%t: tensor<?x?x4xf32> {sliceproof.single = [1, 2]}, %d: tensor<?x?xf32>, %rows: index,
    %n: index) -> tensor<?x2x?xf32>
    attributes {sliceproof.any_rank} {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %rest = arith.remsi %n, %c4 : index
  %full = arith.cmpi eq, %rest, %c0 : index
  cf.assert %full, "the tile divides the inner dimension"
  %u = linalg.unpack %t inner_dims_pos = [1] inner_tiles = [4] into %d : tensor<?x?x4xf32> -> tensor<?x?xf32>
  %r = tensor.expand_shape %u [[0], [1, 2]] output_shape [%rows, 2, %n] : tensor<?x?xf32> into tensor<?x2x?xf32>
  return %r : tensor<?x2x?xf32>
}

func.func @tgt(%t: tensor<?x?x4xf32>, %d: tensor<?x?xf32>, %rows: index, %n: index) -> tensor<?x2x?xf32> {
  %c4 = arith.constant 4 : index
  %tiles = arith.ceildivsi %n, %c4 : index
  %u = tensor.expand_shape %t [[0], [1, 2], [3]] output_shape [%rows, 2, %tiles, 4]
      : tensor<?x?x4xf32> into tensor<?x2x?x4xf32>
  %e = tensor.empty(%rows, %n) : tensor<?x2x?xf32>
  %r = linalg.unpack %u inner_dims_pos = [2] inner_tiles = [4] into %e : tensor<?x2x?x4xf32> -> tensor<?x2x?xf32>
  return %r : tensor<?x2x?xf32>
}
