// An elementwise op can run before an unpack. It then also runs on the padding, so if it may have UB, as a division
// does, there must be none.
// MLIR: PushDownUnPackOpThroughGenericOp (--test-linalg-data-layout-propagation)

func.func @src(%t: tensor<2x2xi32>, %d: tensor<?xi32>, %x: i32) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %n = tensor.dim %d, %c0 : tensor<?xi32>
  %full = arith.cmpi eq, %n, %c4 : index
  cf.assert %full, "the unpack drops no padding"
  %u = linalg.unpack %t inner_dims_pos = [0] inner_tiles = [2] into %d : tensor<2x2xi32> -> tensor<?xi32>
  %r = linalg.generic {
    indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
    iterator_types = ["parallel"]
  } ins(%u : tensor<?xi32>) outs(%d : tensor<?xi32>) {
  ^bb0(%in: i32, %out: i32):
    %new = arith.divui %x, %in : i32
    linalg.yield %new : i32
  } -> tensor<?xi32>
  return %r : tensor<?xi32>
}

func.func @tgt(%t: tensor<2x2xi32>, %d: tensor<?xi32>, %x: i32) -> tensor<?xi32> {
  %u = linalg.generic {
    indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
    iterator_types = ["parallel", "parallel"]
  } ins(%t : tensor<2x2xi32>) outs(%t : tensor<2x2xi32>) {
  ^bb0(%in: i32, %out: i32):
    %new = arith.divui %x, %in : i32
    linalg.yield %new : i32
  } -> tensor<2x2xi32>
  %r = linalg.unpack %u inner_dims_pos = [0] inner_tiles = [2] into %d : tensor<2x2xi32> -> tensor<?xi32>
  return %r : tensor<?xi32>
}
