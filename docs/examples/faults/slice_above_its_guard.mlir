// RUN: mlir-opt %s --eliminate-empty-tensors
func.func @f(%v: i32, %o: index, %c: i1) -> tensor<4xi32> {
  %d = tensor.empty() : tensor<4xi32>
  %e = tensor.empty() : tensor<2xi32>
  %t = linalg.fill ins(%v : i32) outs(%e : tensor<2xi32>) -> tensor<2xi32>
  %r = scf.if %c -> tensor<4xi32> {
    %u = tensor.insert_slice %t into %d[%o] [2] [1] : tensor<2xi32> into tensor<4xi32>
    scf.yield %u : tensor<4xi32>
  } else {
    scf.yield %d : tensor<4xi32>
  }
  return %r : tensor<4xi32>
}
