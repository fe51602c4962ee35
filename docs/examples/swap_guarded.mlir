// Two insertions commute if one ends before the other begins, in some dimension.
func.func @src(%a: tensor<?xi32>, %b: tensor<?xi32>, %d: tensor<?xi32>, %i: index, %j: index, %n: index) -> tensor<?xi32>
    attributes {sliceproof.any_rank} {
  %c0 = arith.constant 0 : index
  %end = arith.addi %i, %n : index
  %before = arith.cmpi sle, %end, %j : index
  cf.assert %before, "the first slice ends before the second" {sliceproof.in_some_dimension}
  %some = arith.cmpi sgt, %n, %c0 : index
  cf.assert %some, "the slices are not empty"
  %u = tensor.insert_slice %a into %d[%i] [%n] [1] : tensor<?xi32> into tensor<?xi32>
  %r = tensor.insert_slice %b into %u[%j] [%n] [1] : tensor<?xi32> into tensor<?xi32>
  return %r : tensor<?xi32>
}

func.func @tgt(%a: tensor<?xi32>, %b: tensor<?xi32>, %d: tensor<?xi32>, %i: index, %j: index, %n: index) -> tensor<?xi32> {
  %u = tensor.insert_slice %b into %d[%j] [%n] [1] : tensor<?xi32> into tensor<?xi32>
  %r = tensor.insert_slice %a into %u[%i] [%n] [1] : tensor<?xi32> into tensor<?xi32>
  return %r : tensor<?xi32>
}
