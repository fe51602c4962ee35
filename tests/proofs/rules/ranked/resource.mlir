// expect: bounded
func.func @src(%t: tensor<?xi8>) -> i8 attributes {sliceproof.any_rank} {
  %c1 = arith.constant 1 : index
%c = arith.constant dense_resource<blob> : tensor<2xi8>
%r = tensor.extract %c[%c1] : tensor<2xi8>
return %r : i8
}
func.func @tgt(%t: tensor<?xi8>) -> i8 {
%r = arith.constant 2 : i8
return %r : i8
}
{-# dialect_resources: { builtin: { blob: "0x010000000102" } } #-}
