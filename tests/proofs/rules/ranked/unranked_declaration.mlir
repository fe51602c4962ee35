// expect: proved
func.func private @f(tensor<*xi8>) -> tensor<*xi8>
func.func @src(%r: tensor<?xi8>) -> tensor<?xi8> attributes {sliceproof.any_rank} {
return %r : tensor<?xi8>
}
func.func @tgt(%r: tensor<?xi8>) -> tensor<?xi8> {
return %r : tensor<?xi8>
}
