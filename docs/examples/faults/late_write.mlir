// RUN: mlir-opt %s --eliminate-empty-tensors
func.func @f(%m: memref<2xi32>, %v: i32, %w: i32, %i: index) {
  %e = tensor.empty() : tensor<2xi32>
  %t = linalg.fill ins(%v : i32) outs(%e : tensor<2xi32>) -> tensor<2xi32>
  bufferization.materialize_in_destination %t in restrict writable %m : (tensor<2xi32>, memref<2xi32>) -> ()
  %u = tensor.insert %w into %t[%i] : tensor<2xi32>
  %x = tensor.extract %u[%i] : tensor<2xi32>
  vector.print %x : i32
  return
}
