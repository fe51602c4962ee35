// The syntax of MLIR 19, whose to_tensor names one type.
func.func @lend(%m: memref<4xf32>) -> tensor<4xf32> {
  %t = bufferization.to_tensor %m restrict : memref<4xf32>
  return %t : tensor<4xf32>
}
