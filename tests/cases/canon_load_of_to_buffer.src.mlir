// expect: refuted
// A load from to_buffer becomes tensor.extract across a store.
// passes: --canonicalize
// target: output of mlir-opt; wrong in 16, 19, 22
// witness: [[1, 2, 3], 9] gives ret0=9; the target gives ret0=3
// report: https://github.com/llvm/llvm-project/pull/172595
func.func @f(%t: tensor<3xi32>, %v: i32) -> i32 {
  %c2 = arith.constant 2 : index
  %m = bufferization.to_buffer %t : tensor<3xi32> to memref<3xi32>
  memref.store %v, %m[%c2] : memref<3xi32>
  %x = memref.load %m[%c2] : memref<3xi32>
  return %x : i32
}
