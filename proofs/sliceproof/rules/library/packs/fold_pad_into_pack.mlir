// A pack can add high padding itself, in place of a pad. The two values must agree, and the pad must stay within the
// last tile, as a pack adds no further ones.
// MLIR: FoldPadWithPackOp (--test-linalg-transform-patterns=test-fold-into-pack-and-unpack)

func.func @src(%t: tensor<?x?xi32>, %d: tensor<?x?x4xi32>, %h: index, %x: i32, %y: i32) -> tensor<?x?x4xi32>
    attributes {sliceproof.any_rank} {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %same = arith.cmpi eq, %x, %y : i32
  cf.assert %same, "the padding values are equal"
  %n = tensor.dim %t, %c1 : tensor<?x?xi32>
  %tiles = tensor.dim %d, %c1 : tensor<?x?x4xi32>
  %needed = arith.ceildivsi %n, %c4 : index
  %within = arith.cmpi eq, %needed, %tiles : index
  cf.assert %within, "the pad adds no tile"
  %u = tensor.pad %t low[0, 0] high[0, %h] {
  ^bb0(%i0: index, %i1: index):
    tensor.yield %x : i32
  } : tensor<?x?xi32> to tensor<?x?xi32>
  %r = linalg.pack %u padding_value(%y : i32) inner_dims_pos = [1] inner_tiles = [4]
      into %d : tensor<?x?xi32> -> tensor<?x?x4xi32>
  return %r : tensor<?x?x4xi32>
}

func.func @tgt(%t: tensor<?x?xi32>, %d: tensor<?x?x4xi32>, %h: index, %x: i32, %y: i32) -> tensor<?x?x4xi32> {
  %r = linalg.pack %t padding_value(%x : i32) inner_dims_pos = [1] inner_tiles = [4]
      into %d : tensor<?x?xi32> -> tensor<?x?x4xi32>
  return %r : tensor<?x?x4xi32>
}
