// Insertions at disjoint slices commute. Subset hoisting relies on this.
// MLIR: MatchingSubsets::populateSubsetOpsAtIterArg (--loop-invariant-subset-hoisting)

func.func @src(%a: tensor<?xf32>, %b: tensor<?xf32>, %d: tensor<?xf32>, %oa: index, %na: index, %ob: index, %nb: index) -> tensor<?xf32>
    attributes {sliceproof.any_rank} {
  %end_a = arith.addi %oa, %na : index
  %end_b = arith.addi %ob, %nb : index
  %a_first = arith.cmpi sle, %end_a, %ob : index
  %b_first = arith.cmpi sle, %end_b, %oa : index
  %apart = arith.ori %a_first, %b_first : i1
  cf.assert %apart, "the slices are disjoint" {sliceproof.in_some_dimension}
  %u = tensor.insert_slice %a into %d[%oa] [%na] [1] : tensor<?xf32> into tensor<?xf32>
  %r = tensor.insert_slice %b into %u[%ob] [%nb] [1] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @tgt(%a: tensor<?xf32>, %b: tensor<?xf32>, %d: tensor<?xf32>, %oa: index, %na: index, %ob: index, %nb: index) -> tensor<?xf32> {
  %u = tensor.insert_slice %b into %d[%ob] [%nb] [1] : tensor<?xf32> into tensor<?xf32>
  %r = tensor.insert_slice %a into %u[%oa] [%na] [1] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}
