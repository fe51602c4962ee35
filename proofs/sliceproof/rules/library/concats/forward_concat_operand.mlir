// The slice of a concatenation that holds one operand is that operand. It must start where the operand starts, and be
// as long.
// MLIR: FuseExtractSliceWithConcat (--pre-sparsification-rewrite)

func.func @src(%a: tensor<?x?x?xf32> {sliceproof.single = [1]}, %b: tensor<?x?x?xf32>, %c: tensor<?x?x?xf32>,
    %o: index, %n: index) -> tensor<?x?x?xf32>
    attributes {sliceproof.any_rank} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %before = tensor.dim %b, %c0 : tensor<?x?x?xf32>
  %na = tensor.dim %a, %c1 : tensor<?x?x?xf32>
  %nb = tensor.dim %b, %c1 : tensor<?x?x?xf32>
  %after = tensor.dim %b, %c2 : tensor<?x?x?xf32>
  %starts = arith.cmpi eq, %o, %na : index
  cf.assert %starts, "the slice starts where the operand does"
  %as_long = arith.cmpi eq, %n, %nb : index
  cf.assert %as_long, "the slice is as long as the operand"
  %u = tensor.concat dim(1) %a, %b, %c : (tensor<?x?x?xf32>, tensor<?x?x?xf32>, tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  %r = tensor.extract_slice %u[0, %o, 0] [%before, %n, %after] [1, 1, 1] : tensor<?x?x?xf32> to tensor<?x?x?xf32>
  return %r : tensor<?x?x?xf32>
}

func.func @tgt(%a: tensor<?x?x?xf32>, %b: tensor<?x?x?xf32>, %c: tensor<?x?x?xf32>, %o: index,
    %n: index) -> tensor<?x?x?xf32> {
  return %b : tensor<?x?x?xf32>
}
