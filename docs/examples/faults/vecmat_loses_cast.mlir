// RUN: mlir-opt %s --test-linalg-rank-reduce-contraction-ops
func.func @f(%a: tensor<1x2xi8>, %b: tensor<2x2xi8>, %c: tensor<1x2xi32>) -> tensor<1x2xi32> {
  %r = linalg.matmul {cast = #linalg.type_fn<cast_unsigned>}
      ins(%a, %b : tensor<1x2xi8>, tensor<2x2xi8>) outs(%c : tensor<1x2xi32>) -> tensor<1x2xi32>
  return %r : tensor<1x2xi32>
}
