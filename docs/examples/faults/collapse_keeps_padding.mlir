// RUN: mlir-opt %s --test-linalg-transform-patterns=test-simplify-pack-unpack-patterns
func.func @f(%t: tensor<?x2xi32>, %d: tensor<?xi32>) -> tensor<?xi32> {
  %r = linalg.unpack %t inner_dims_pos = [0] inner_tiles = [2] into %d : tensor<?x2xi32> -> tensor<?xi32>
  return %r : tensor<?xi32>
}
