// RUN: mlir-opt %s --canonicalize
func.func @f(%t: tensor<2xi8>, %x: i32, %d: tensor<2xi32>) -> tensor<2xi32> {
  %u = linalg.fill ins(%x : i32) outs(%d : tensor<2xi32>) -> tensor<2xi32>
  %r = linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%t : tensor<2xi8>) outs(%u : tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}
