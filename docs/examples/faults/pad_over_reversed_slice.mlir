// RUN: mlir-opt %s --canonicalize
func.func @f(%a: tensor<3xi32>, %t: tensor<1xi32>, %x: i32) -> tensor<3xi32> {
  %e = tensor.empty() : tensor<3xi32>
  %d = linalg.fill ins(%x : i32) outs(%e : tensor<3xi32>) -> tensor<3xi32>
  %u = tensor.insert_slice %a into %d[2] [3] [-1] : tensor<3xi32> into tensor<3xi32>
  %p = tensor.pad %t low[0] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : i32
  } : tensor<1xi32> to tensor<2xi32>
  %r = tensor.insert_slice %p into %u[0] [2] [1] : tensor<2xi32> into tensor<3xi32>
  return %r : tensor<3xi32>
}
