func.func @halves(%m: memref<8xf32>) -> (tensor<5xf32>, tensor<4xf32>) {
  %low = memref.subview %m[0] [5] [1] : memref<8xf32> to memref<5xf32, strided<[1]>>
  %high = memref.subview %m[4] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: 4>>
  %a = bufferization.to_tensor %low restrict : memref<5xf32, strided<[1]>> to tensor<5xf32>
  %b = bufferization.to_tensor %high restrict : memref<4xf32, strided<[1], offset: 4>> to tensor<4xf32>
  return %a, %b : tensor<5xf32>, tensor<4xf32>
}
