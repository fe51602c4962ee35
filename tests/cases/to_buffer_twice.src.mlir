// expect: unsupported
// Two buffers of one tensor may or may not be the same, so a write to one is not supported.
func.func @f(%t: tensor<i8>, %x: i8) -> i8 {
  %a = bufferization.to_buffer %t : tensor<i8> to memref<i8>
  %b = bufferization.to_buffer %t : tensor<i8> to memref<i8>
  memref.store %x, %a[] : memref<i8>
  %y = memref.load %b[] : memref<i8>
  return %y : i8
}
// against itself: unsupported
