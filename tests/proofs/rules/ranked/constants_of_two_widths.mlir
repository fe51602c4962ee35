// expect: refuted
func.func @src(%d: tensor<8xi8>) -> tensor<8xi8> attributes {sliceproof.any_rank} {
  %k1 = arith.constant 1 : i8
  %c3 = arith.constant 3 : index
%m2 = arith.constant -1 : i2
%m3 = arith.constant -1 : i3
%three = arith.index_castui %m2 : i2 to index
%seven = arith.index_castui %m3 : i3 to index
%p = arith.subi %three, %c3 : index
%q = arith.subi %seven, %c3 : index
%e = tensor.splat %k1 : tensor<4xi8>
%u = tensor.insert_slice %e into %d[%p] [4] [1] : tensor<4xi8> into tensor<8xi8>
%r = tensor.insert_slice %e into %u[%q] [4] [1] : tensor<4xi8> into tensor<8xi8>
return %r : tensor<8xi8>
}
func.func @tgt(%d: tensor<8xi8>) -> tensor<8xi8> {
  %k1 = arith.constant 1 : i8
%r = tensor.splat %k1 : tensor<8xi8>
return %r : tensor<8xi8>
}
