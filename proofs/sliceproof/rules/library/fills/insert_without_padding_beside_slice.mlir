// Padding need not be inserted into a fill of the same value, even after another insertion. The two slices must be
// disjoint, or the padding would have overwritten a part of the first.
// MLIR: FoldInsertPadIntoFill (--canonicalize)

func.func @src(%a: tensor<?xf32>, %t: tensor<?xf32>, %d: tensor<?xf32>, %oa: index, %na: index, %h: index, %o: index,
    %n: index, %x: f32) -> tensor<?xf32>
    attributes {sliceproof.any_rank} {
  %end_a = arith.addi %oa, %na : index
  %end = arith.addi %o, %n : index
  %a_first = arith.cmpi sle, %end_a, %o : index
  %a_last = arith.cmpi sle, %end, %oa : index
  %apart = arith.ori %a_first, %a_last : i1
  cf.assert %apart, "the slices are disjoint" {sliceproof.in_some_dimension}
  %filled = linalg.fill ins(%x : f32) outs(%d : tensor<?xf32>) -> tensor<?xf32>
  %w = tensor.insert_slice %a into %filled[%oa] [%na] [1] : tensor<?xf32> into tensor<?xf32>
  %u = tensor.pad %t low[0] high[%h] {
  ^bb0(%i0: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  %r = tensor.insert_slice %u into %w[%o] [%n] [1] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @tgt(%a: tensor<?xf32>, %t: tensor<?xf32>, %d: tensor<?xf32>, %oa: index, %na: index, %h: index, %o: index,
    %n: index, %x: f32) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %size = tensor.dim %t, %c0 : tensor<?xf32>
  %filled = linalg.fill ins(%x : f32) outs(%d : tensor<?xf32>) -> tensor<?xf32>
  %w = tensor.insert_slice %a into %filled[%oa] [%na] [1] : tensor<?xf32> into tensor<?xf32>
  %r = tensor.insert_slice %t into %w[%o] [%size] [1] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}
