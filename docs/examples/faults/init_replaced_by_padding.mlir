// RUN: mlir-opt %s --test-linalg-pad-fusion
func.func @f(%t: tensor<2xi32>, %d: tensor<2xi32>, %x: i32) -> tensor<3xi32> {
  %u = linalg.generic {
    indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
    iterator_types = ["parallel"]
  } ins(%t : tensor<2xi32>) outs(%d : tensor<2xi32>) {
  ^bb0(%in: i32, %out: i32):
    %s = arith.addi %in, %out : i32
    linalg.yield %s : i32
  } -> tensor<2xi32>
  %r = tensor.pad %u low[0] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : i32
  } : tensor<2xi32> to tensor<3xi32>
  return %r : tensor<3xi32>
}
