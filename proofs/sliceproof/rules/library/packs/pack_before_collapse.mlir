// A pack of a joined dimension can tile the inner of its parts instead. The tile must divide that part, or a tile would
// span two rows.
// MLIR: BubbleUpPackOpThroughReshapeOp (--test-linalg-data-layout-propagation)

func.func @src(%t: tensor<?x2x?xf32> {sliceproof.single = [1, 2]}, %d: tensor<?x?x4xf32>,
    %x: f32) -> tensor<?x?x4xf32>
    attributes {sliceproof.any_rank} {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %n = tensor.dim %t, %c2 : tensor<?x2x?xf32>
  %rest = arith.remsi %n, %c4 : index
  %full = arith.cmpi eq, %rest, %c0 : index
  cf.assert %full, "the tile divides the inner dimension"
  %u = tensor.collapse_shape %t [[0], [1, 2]] : tensor<?x2x?xf32> into tensor<?x?xf32>
  %r = linalg.pack %u padding_value(%x : f32) inner_dims_pos = [1] inner_tiles = [4]
      into %d : tensor<?x?xf32> -> tensor<?x?x4xf32>
  return %r : tensor<?x?x4xf32>
}

func.func @tgt(%t: tensor<?x2x?xf32>, %d: tensor<?x?x4xf32>, %x: f32) -> tensor<?x?x4xf32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %rows = tensor.dim %t, %c0 : tensor<?x2x?xf32>
  %n = tensor.dim %t, %c2 : tensor<?x2x?xf32>
  %tiles = arith.ceildivsi %n, %c4 : index
  %e = tensor.empty(%rows, %tiles) : tensor<?x2x?x4xf32>
  %u = linalg.pack %t padding_value(%x : f32) inner_dims_pos = [2] inner_tiles = [4]
      into %e : tensor<?x2x?xf32> -> tensor<?x2x?x4xf32>
  %r = tensor.collapse_shape %u [[0], [1, 2], [3]] : tensor<?x2x?x4xf32> into tensor<?x?x4xf32>
  return %r : tensor<?x?x4xf32>
}
