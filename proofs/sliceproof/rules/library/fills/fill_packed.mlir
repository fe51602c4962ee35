// A packed fill is a fill of the pack's destination, if the padding has the same value.
// MLIR: FoldFillWithPack (--canonicalize)

func.func @src(%t: tensor<?x?xi32>, %d: tensor<?x?x4xi32>, %x: i32, %y: i32) -> tensor<?x?x4xi32>
    attributes {sliceproof.any_rank} {
  %same = arith.cmpi eq, %x, %y : i32
  cf.assert %same, "the padding value is the fill value"
  %u = linalg.fill ins(%x : i32) outs(%t : tensor<?x?xi32>) -> tensor<?x?xi32>
  %r = linalg.pack %u padding_value(%y : i32) inner_dims_pos = [1] inner_tiles = [4]
      into %d : tensor<?x?xi32> -> tensor<?x?x4xi32>
  return %r : tensor<?x?x4xi32>
}

func.func @tgt(%t: tensor<?x?xi32>, %d: tensor<?x?x4xi32>, %x: i32, %y: i32) -> tensor<?x?x4xi32> {
  %r = linalg.fill ins(%x : i32) outs(%d : tensor<?x?x4xi32>) -> tensor<?x?x4xi32>
  return %r : tensor<?x?x4xi32>
}
