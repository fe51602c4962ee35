// RUN: mlir-opt %s --eliminate-empty-tensors
func.func @f(%m: memref<2xi32>, %v: i32, %w: i32) -> tensor<1xi32> {
  %c0 = arith.constant 0 : index
  %e = tensor.empty() : tensor<2xi32>
  %t = linalg.fill ins(%v : i32) outs(%e : tensor<2xi32>) -> tensor<2xi32>
  bufferization.materialize_in_destination %t in restrict writable %m : (tensor<2xi32>, memref<2xi32>) -> ()
  memref.store %w, %m[%c0] : memref<2xi32>
  %x = tensor.extract %t[%c0] : tensor<2xi32>
  %r = tensor.from_elements %x : tensor<1xi32>
  return %r : tensor<1xi32>
}
