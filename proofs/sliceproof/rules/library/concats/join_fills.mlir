// A concatenation of fills is a fill of the concatenated inits, if both fill with one value.
// MLIR: FoldConcatsOfFill (--canonicalize)

func.func @src(%a: tensor<?x?x?xi32> {sliceproof.single = [1]}, %b: tensor<?x?x?xi32>, %x: i32,
    %y: i32) -> tensor<?x?x?xi32>
    attributes {sliceproof.any_rank} {
  %same = arith.cmpi eq, %x, %y : i32
  cf.assert %same, "the fill values are equal"
  %u = linalg.fill ins(%x : i32) outs(%a : tensor<?x?x?xi32>) -> tensor<?x?x?xi32>
  %w = linalg.fill ins(%y : i32) outs(%b : tensor<?x?x?xi32>) -> tensor<?x?x?xi32>
  %r = tensor.concat dim(1) %u, %w : (tensor<?x?x?xi32>, tensor<?x?x?xi32>) -> tensor<?x?x?xi32>
  return %r : tensor<?x?x?xi32>
}

func.func @tgt(%a: tensor<?x?x?xi32>, %b: tensor<?x?x?xi32>, %x: i32, %y: i32) -> tensor<?x?x?xi32> {
  %d = tensor.concat dim(1) %a, %b : (tensor<?x?x?xi32>, tensor<?x?x?xi32>) -> tensor<?x?x?xi32>
  %r = linalg.fill ins(%x : i32) outs(%d : tensor<?x?x?xi32>) -> tensor<?x?x?xi32>
  return %r : tensor<?x?x?xi32>
}
