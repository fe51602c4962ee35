// An elementwise op can run on the packed tensor. It would then change the padding too, so the tiles must be full.
// MLIR: BubbleUpPackOpThroughGenericOpPattern (--test-linalg-data-layout-propagation)

func.func @src(%t: tensor<?xi32>, %d: tensor<?x4xi32>, %x: i32) -> tensor<?x4xi32>
    attributes {sliceproof.any_rank} {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %n = tensor.dim %t, %c0 : tensor<?xi32>
  %rest = arith.remsi %n, %c4 : index
  %full = arith.cmpi eq, %rest, %c0 : index
  cf.assert %full, "the tile divides the size"
  %u = linalg.generic {
    indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
    iterator_types = ["parallel"]
  } ins(%t : tensor<?xi32>) outs(%t : tensor<?xi32>) {
  ^bb0(%in: i32, %out: i32):
    %new = arith.addi %in, %x : i32
    linalg.yield %new : i32
  } -> tensor<?xi32>
  %r = linalg.pack %u padding_value(%x : i32) inner_dims_pos = [0] inner_tiles = [4]
      into %d : tensor<?xi32> -> tensor<?x4xi32>
  return %r : tensor<?x4xi32>
}

func.func @tgt(%t: tensor<?xi32>, %d: tensor<?x4xi32>, %x: i32) -> tensor<?x4xi32> {
  %u = linalg.pack %t inner_dims_pos = [0] inner_tiles = [4] into %d : tensor<?xi32> -> tensor<?x4xi32>
  %r = linalg.generic {
    indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
    iterator_types = ["parallel", "parallel"]
  } ins(%u : tensor<?x4xi32>) outs(%d : tensor<?x4xi32>) {
  ^bb0(%in: i32, %out: i32):
    %new = arith.addi %in, %x : i32
    linalg.yield %new : i32
  } -> tensor<?x4xi32>
  return %r : tensor<?x4xi32>
}
