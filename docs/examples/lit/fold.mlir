// RUN: mlir-opt %s -split-input-file -verify-diagnostics \
// RUN:   -canonicalize | FileCheck %s
// RUN: not mlir-opt %s -cse

// CHECK-LABEL: @read_back
func.func @read_back(%t: tensor<4xi32>, %v: tensor<2xi32>) -> tensor<2xi32> {
  // CHECK-NEXT: return
  %u = tensor.insert_slice %v into %t[1] [2] [1] : tensor<2xi32> into tensor<4xi32>
  %r = tensor.extract_slice %u[1] [2] [1] : tensor<4xi32> to tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

func.func @no_result() -> i32 {
  // expected-error @+1 {{has 0 operands}}
  return
}
