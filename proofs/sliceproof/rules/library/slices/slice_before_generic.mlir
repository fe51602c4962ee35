// To compute a slice of a linalg op, run it on slices of its operands. Its loops then count from 0, so the slice must
// start at 0 along a loop whose index the payload reads.
// MLIR: BubbleUpExtractSliceOpPattern (--test-linalg-transform-patterns=test-bubble-up-extract-slice-op-pattern)

func.func @src(%t: tensor<?x?xi32> {sliceproof.single = [1]}, %d: tensor<?x?xi32>, %o: index, %n: index, %p: index,
    %m: index) -> tensor<?x?xi32>
    attributes {sliceproof.any_rank} {
  %c0 = arith.constant 0 : index
  %start = arith.cmpi eq, %p, %c0 : index
  cf.assert %start, "the slice starts at 0 where the payload reads the index"
  %u = linalg.generic {
    indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
    iterator_types = ["parallel", "parallel"]
  } ins(%t : tensor<?x?xi32>) outs(%d : tensor<?x?xi32>) {
  ^bb0(%in: i32, %out: i32):
    %j = linalg.index 1 : index
    %place = arith.index_cast %j : index to i32
    %new = arith.addi %in, %place : i32
    linalg.yield %new : i32
  } -> tensor<?x?xi32>
  %r = tensor.extract_slice %u[%o, %p] [%n, %m] [1, 1] : tensor<?x?xi32> to tensor<?x?xi32>
  return %r : tensor<?x?xi32>
}

func.func @tgt(%t: tensor<?x?xi32>, %d: tensor<?x?xi32>, %o: index, %n: index, %p: index,
    %m: index) -> tensor<?x?xi32> {
  %a = tensor.extract_slice %t[%o, %p] [%n, %m] [1, 1] : tensor<?x?xi32> to tensor<?x?xi32>
  %b = tensor.extract_slice %d[%o, %p] [%n, %m] [1, 1] : tensor<?x?xi32> to tensor<?x?xi32>
  %r = linalg.generic {
    indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
    iterator_types = ["parallel", "parallel"]
  } ins(%a : tensor<?x?xi32>) outs(%b : tensor<?x?xi32>) {
  ^bb0(%in: i32, %out: i32):
    %j = linalg.index 1 : index
    %place = arith.index_cast %j : index to i32
    %new = arith.addi %in, %place : i32
    linalg.yield %new : i32
  } -> tensor<?x?xi32>
  return %r : tensor<?x?xi32>
}
