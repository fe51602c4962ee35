// expect: bounded
func.func private @f(tensor<?xi8>) -> tensor<?xi8>
func.func @src(%t: tensor<?xi8>) -> index attributes {sliceproof.any_rank} {
%x = func.call @f(%t) : (tensor<?xi8>) -> tensor<?xi8>
%r = tensor.rank %x : tensor<?xi8>
return %r : index
}
func.func @tgt(%t: tensor<?xi8>) -> index {
%r = arith.constant 1 : index
return %r : index
}
