// RUN: mlir-opt %s --canonicalize
func.func @f(%t: tensor<?xi32>, %p: tensor<?x2xi32>, %d: tensor<?xi32>) -> tensor<?xi32> {
  %u = linalg.pack %t inner_dims_pos = [0] inner_tiles = [2] into %p : tensor<?xi32> -> tensor<?x2xi32>
  %r = linalg.unpack %u inner_dims_pos = [0] inner_tiles = [2] into %d : tensor<?x2xi32> -> tensor<?xi32>
  return %r : tensor<?xi32>
}
