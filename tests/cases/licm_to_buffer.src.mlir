// expect: refuted
// to_buffer is hoisted out of the loop, so the iterations share one buffer.
// passes: --loop-invariant-code-motion
// target: output of mlir-opt; wrong in 16, 19, 22
// witness: [5, 3] gives ret0=10; the target gives ret0=20
// report: https://github.com/llvm/llvm-project/issues/156032
func.func @f(%v: i32, %n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%acc = %v) -> i32 {
    %t = tensor.from_elements %v : tensor<1xi32>
    %m = bufferization.to_buffer %t : tensor<1xi32> to memref<1xi32>
    %x = memref.load %m[%c0] : memref<1xi32>
    %y = arith.addi %x, %v : i32
    memref.store %y, %m[%c0] : memref<1xi32>
    scf.yield %y : i32
  }
  return %r : i32
}
// against itself: bounded
