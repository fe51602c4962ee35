// A slice of a split dimension can be taken before the split. Its elements must lie side by side there, so it takes
// whole rows, or a part of one row.
// MLIR: BubbleUpExtractSliceThroughExpandShape (transform.apply_patterns.tensor.bubble_up_extract_slice)

func.func @src(%t: tensor<?x?xf32> {sliceproof.single = [1]}, %before: index, %rows: index, %o: index, %n: index,
    %row: index, %height: index, %column: index, %width: index) -> tensor<?x?x?xf32>
    attributes {sliceproof.any_rank} {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %one_row = arith.cmpi eq, %height, %c1 : index
  %whole_rows = arith.cmpi eq, %width, %c4 : index
  %contiguous = arith.ori %one_row, %whole_rows : i1
  cf.assert %contiguous, "the slice takes one row or whole rows"
  %u = tensor.expand_shape %t [[0], [1, 2]] output_shape [%before, %rows, 4] : tensor<?x?xf32> into tensor<?x?x4xf32>
  %r = tensor.extract_slice %u[%o, %row, %column] [%n, %height, %width] [1, 1, 1]
      : tensor<?x?x4xf32> to tensor<?x?x?xf32>
  return %r : tensor<?x?x?xf32>
}

func.func @tgt(%t: tensor<?x?xf32>, %before: index, %rows: index, %o: index, %n: index, %row: index, %height: index,
    %column: index, %width: index) -> tensor<?x?x?xf32> {
  %c4 = arith.constant 4 : index
  %skipped = arith.muli %row, %c4 : index
  %start = arith.addi %skipped, %column : index
  %length = arith.muli %height, %width : index
  %u = tensor.extract_slice %t[%o, %start] [%n, %length] [1, 1] : tensor<?x?xf32> to tensor<?x?xf32>
  %r = tensor.expand_shape %u [[0], [1, 2]] output_shape [%n, %height, %width] : tensor<?x?xf32> into tensor<?x?x?xf32>
  return %r : tensor<?x?x?xf32>
}
