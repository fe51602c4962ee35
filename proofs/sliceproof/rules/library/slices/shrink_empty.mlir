// A slice of an empty tensor is a smaller empty tensor. The insertion stands for a use of it.
// MLIR: FoldEmptyTensorWithExtractSliceOp (transform.apply_patterns.tensor.fold_tensor_empty)

func.func @src(%size: index, %o: index, %n: index, %s: index, %d: tensor<?xf32>) -> tensor<?xf32>
    attributes {sliceproof.any_rank} {
  %e = tensor.empty(%size) : tensor<?xf32>
  %u = tensor.extract_slice %e[%o] [%n] [%s] : tensor<?xf32> to tensor<?xf32>
  %r = tensor.insert_slice %u into %d[0] [%n] [1] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @tgt(%size: index, %o: index, %n: index, %s: index, %d: tensor<?xf32>) -> tensor<?xf32> {
  %u = tensor.empty(%n) : tensor<?xf32>
  %r = tensor.insert_slice %u into %d[0] [%n] [1] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}
