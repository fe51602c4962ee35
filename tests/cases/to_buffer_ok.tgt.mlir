func.func @f(%t: tensor<2xi8>, %x: i8) -> tensor<2xi8> {
  %c0 = arith.constant 0 : index
  %m = bufferization.to_buffer %t read_only : tensor<2xi8> to memref<2xi8>
  %copy = memref.alloc() : memref<2xi8>
  memref.copy %m, %copy : memref<2xi8> to memref<2xi8>
  memref.store %x, %copy[%c0] : memref<2xi8>
  %r = bufferization.to_tensor %copy : memref<2xi8> to tensor<2xi8>
  return %r : tensor<2xi8>
}
