// expect: proved
// The load from b stays after the store to a, so the result is right even when a and b are one buffer.
func.func @f(%t: tensor<2xi32>, %a: memref<2xi32>, %b: memref<2xi32>) -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %x = tensor.extract %t[%c0] : tensor<2xi32>
  memref.store %x, %a[%c0] : memref<2xi32>
  %y = memref.load %b[%c0] : memref<2xi32>
  %r = tensor.insert %y into %t[%c1] : tensor<2xi32>
  return %r : tensor<2xi32>
}
