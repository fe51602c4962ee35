// RUN: mlir-opt %s --canonicalize
func.func @f(%t: tensor<1xi32>, %x: i32) -> tensor<4xi32> {
  %e = tensor.empty() : tensor<4xi32>
  %d = linalg.fill ins(%x : i32) outs(%e : tensor<4xi32>) -> tensor<4xi32>
  %p = tensor.pad %t low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : i32
  } : tensor<1xi32> to tensor<2xi32>
  %r = tensor.insert_slice %p into %d[0] [2] [2] : tensor<2xi32> into tensor<4xi32>
  return %r : tensor<4xi32>
}
