// A fill that a copy overwrites can be dropped. If the copy converts its elements, the new one must convert them in the
// same way.
// MLIR: FoldFillWithCopy (--canonicalize)

func.func @src(%t: tensor<?xi8>, %d: tensor<?xi32>, %x: i32) -> tensor<?xi32>
    attributes {sliceproof.any_rank} {
  %u = linalg.fill ins(%x : i32) outs(%d : tensor<?xi32>) -> tensor<?xi32>
  %r = linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%t : tensor<?xi8>) outs(%u : tensor<?xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}

func.func @tgt(%t: tensor<?xi8>, %d: tensor<?xi32>, %x: i32) -> tensor<?xi32> {
  %r = linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%t : tensor<?xi8>) outs(%d : tensor<?xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}
