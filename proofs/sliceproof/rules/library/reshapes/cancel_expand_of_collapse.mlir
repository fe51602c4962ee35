// Splitting a dimension that was just joined gives the tensor back, if the parts have their old sizes. The same number
// of elements can be split in other ways.
// MLIR: foldReshapeOp (--canonicalize)

func.func @src(%t: tensor<?x?x?xf32> {sliceproof.single = [1, 2]}, %before: index, %n: index,
    %m: index) -> tensor<?x?x?xf32>
    attributes {sliceproof.any_rank} {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %rows = tensor.dim %t, %c1 : tensor<?x?x?xf32>
  %columns = tensor.dim %t, %c2 : tensor<?x?x?xf32>
  %same_rows = arith.cmpi eq, %n, %rows : index
  cf.assert %same_rows, "the outer part has its old size"
  %same_columns = arith.cmpi eq, %m, %columns : index
  cf.assert %same_columns, "the inner part has its old size"
  %u = tensor.collapse_shape %t [[0], [1, 2]] : tensor<?x?x?xf32> into tensor<?x?xf32>
  %r = tensor.expand_shape %u [[0], [1, 2]] output_shape [%before, %n, %m] : tensor<?x?xf32> into tensor<?x?x?xf32>
  return %r : tensor<?x?x?xf32>
}

func.func @tgt(%t: tensor<?x?x?xf32>, %before: index, %n: index, %m: index) -> tensor<?x?x?xf32> {
  return %t : tensor<?x?x?xf32>
}
