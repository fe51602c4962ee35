// expect: bounded
func.func @src(%t: tensor<100000xi8>, %p: index) -> tensor<100000xi8> attributes {sliceproof.any_rank} {
  %c1 = arith.constant 1 : index
  %k1 = arith.constant 1 : i8
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
%c = arith.constant dense<1> : tensor<100000xi8>
%u = tensor.insert %k1 into %c[%p] : tensor<100000xi8>
%v = tensor.insert %k1 into %u[%c1] : tensor<100000xi8>
%w = tensor.insert %k1 into %v[%c2] : tensor<100000xi8>
%r = tensor.insert %k1 into %w[%c3] : tensor<100000xi8>
return %r : tensor<100000xi8>
}
func.func @tgt(%t: tensor<100000xi8>, %p: index) -> tensor<100000xi8> {
  %c1 = arith.constant 1 : index
  %k1 = arith.constant 1 : i8
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
%c = arith.constant dense<1> : tensor<100000xi8>
%u = tensor.insert %k1 into %c[%p] : tensor<100000xi8>
%v = tensor.insert %k1 into %u[%c1] : tensor<100000xi8>
%w = tensor.insert %k1 into %v[%c2] : tensor<100000xi8>
%r = tensor.insert %k1 into %w[%c3] : tensor<100000xi8>
return %r : tensor<100000xi8>
}
