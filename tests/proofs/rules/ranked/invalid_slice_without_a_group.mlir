// expect: refuted
func.func @src(%p: index, %b: i1) -> i8 attributes {sliceproof.any_rank} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k1 = arith.constant 1 : i8
  %c2 = arith.constant 2 : index
%shape = arith.constant dense<[1, 4]> : tensor<2xindex>
%t = tensor.splat %k1 : tensor<2x4xi8>
%o0 = arith.addi %p, %c0 : index
%o1 = arith.subi %p, %c1 : index
%ok = arith.cmpi ule, %p, %c2 : index
cf.assert %ok, "small"
scf.if %b {
%s0 = tensor.extract_slice %t[%o0, 0] [1, 4] [1, 1] : tensor<2x4xi8> to tensor<4xi8>
%x0 = tensor.reshape %s0(%shape) : (tensor<4xi8>, tensor<2xindex>) -> tensor<2x2xi8>
%s1 = tensor.extract_slice %t[%o1, 0] [1, 4] [1, 1] : tensor<2x4xi8> to tensor<4xi8>
%x1 = tensor.reshape %s1(%shape) : (tensor<4xi8>, tensor<2xindex>) -> tensor<2x2xi8>
}
%r = arith.constant 1 : i8
return %r : i8
}
func.func @tgt(%p: index, %b: i1) -> i8 {
  %k1 = arith.constant 1 : i8
  %k2 = arith.constant 2 : i8
%r = arith.select %b, %k2, %k1 : i8
return %r : i8
}
