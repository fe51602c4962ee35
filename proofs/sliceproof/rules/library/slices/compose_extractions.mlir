// A slice of a slice is a slice. An empty inner slice may start just past the outer one, which a large stride takes
// out of bounds.
// MLIR: MergeConsecutiveExtractSlice (--test-tensor-transform-patterns=test-fold-consecutive-insert-extract-slice)

func.func @src(%t: tensor<?xf32>, %o1: index, %n1: index, %s1: index, %o2: index, %n2: index, %s2: index) -> tensor<?xf32>
    attributes {sliceproof.any_rank} {
  %c0 = arith.constant 0 : index
  %some = arith.cmpi sgt, %n2, %c0 : index
  cf.assert %some, "the inner slice is not empty"
  %u = tensor.extract_slice %t[%o1] [%n1] [%s1] : tensor<?xf32> to tensor<?xf32>
  %r = tensor.extract_slice %u[%o2] [%n2] [%s2] : tensor<?xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @tgt(%t: tensor<?xf32>, %o1: index, %n1: index, %s1: index, %o2: index, %n2: index, %s2: index) -> tensor<?xf32> {
  %skip = arith.muli %o2, %s1 : index
  %o = arith.addi %o1, %skip : index
  %s = arith.muli %s1, %s2 : index
  %r = tensor.extract_slice %t[%o] [%n2] [%s] : tensor<?xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}
