// expect: unknown
func.func @src(%t: tensor<?xi8>, %p: index) -> tensor<?xi8> attributes {sliceproof.any_rank} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
%is0 = arith.cmpi eq, %p, %c0 : index
cf.assert %is0, "a0" {sliceproof.in_some_dimension}
%is1 = arith.cmpi eq, %p, %c1 : index
cf.assert %is1, "a1" {sliceproof.in_some_dimension}
%is2 = arith.cmpi eq, %p, %c2 : index
cf.assert %is2, "a2" {sliceproof.in_some_dimension}
%is3 = arith.cmpi eq, %p, %c3 : index
cf.assert %is3, "a3" {sliceproof.in_some_dimension}
%r = arith.divui %t, %t : tensor<?xi8>
return %r : tensor<?xi8>
}
func.func @tgt(%t: tensor<?xi8>, %p: index) -> tensor<?xi8> {
%r = arith.addi %t, %t : tensor<?xi8>
return %r : tensor<?xi8>
}
