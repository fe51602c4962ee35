func.func @src(%a: tensor<?xi32>, %d: tensor<?xi32>, %i: index, %j: index, %n: index) -> tensor<?xi32>
    attributes {sliceproof.any_rank} {
  %same = arith.cmpi eq, %i, %j : index
  cf.assert %same, "the offsets are equal"
  %u = tensor.insert_slice %a into %d[%i] [%n] [1] : tensor<?xi32> into tensor<?xi32>
  %r = tensor.extract_slice %u[%j] [%n] [1] : tensor<?xi32> to tensor<?xi32>
  return %r : tensor<?xi32>
}

func.func @tgt(%a: tensor<?xi32>, %d: tensor<?xi32>, %i: index, %j: index, %n: index) -> tensor<?xi32> {
  return %a : tensor<?xi32>
}
