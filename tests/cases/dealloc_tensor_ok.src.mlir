// expect: proved
// The buffer is freed where the tensor was.
func.func @f(%x: i8) -> i8 {
  %e = bufferization.alloc_tensor() : tensor<i8>
  %t = tensor.insert %x into %e[] : tensor<i8>
  %y = tensor.extract %t[] : tensor<i8>
  bufferization.dealloc_tensor %t : tensor<i8>
  return %y : i8
}
