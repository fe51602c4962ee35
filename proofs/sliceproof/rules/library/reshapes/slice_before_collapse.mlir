// A slice of a joined dimension can be taken before the collapse, as a range of rows. So it must start and end between
// rows.
// MLIR: BubbleUpExtractSliceThroughCollapseShape (transform.apply_patterns.tensor.bubble_up_extract_slice)

func.func @src(%t: tensor<?x?x4xf32> {sliceproof.single = [1, 2]}, %o: index, %n: index, %start: index,
    %length: index) -> tensor<?x?xf32>
    attributes {sliceproof.any_rank} {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %column = arith.remsi %start, %c4 : index
  %rest = arith.remsi %length, %c4 : index
  %starts = arith.cmpi eq, %column, %c0 : index
  cf.assert %starts, "the slice starts at the start of a row"
  %whole = arith.cmpi eq, %rest, %c0 : index
  cf.assert %whole, "the slice is as long as some whole rows"
  %u = tensor.collapse_shape %t [[0], [1, 2]] : tensor<?x?x4xf32> into tensor<?x?xf32>
  %r = tensor.extract_slice %u[%o, %start] [%n, %length] [1, 1] : tensor<?x?xf32> to tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

func.func @tgt(%t: tensor<?x?x4xf32>, %o: index, %n: index, %start: index, %length: index) -> tensor<?x?xf32> {
  %c4 = arith.constant 4 : index
  %row = arith.divsi %start, %c4 : index
  %height = arith.divsi %length, %c4 : index
  %u = tensor.extract_slice %t[%o, %row, 0] [%n, %height, 4] [1, 1, 1] : tensor<?x?x4xf32> to tensor<?x?x4xf32>
  %r = tensor.collapse_shape %u [[0], [1, 2]] : tensor<?x?x4xf32> into tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
