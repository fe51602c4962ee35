// expect: refuted
// The load from b is moved before the store to a, which changes it when a and b are one buffer.
// witness: t = [1, 2], a and b the same buffer, holding [70, 71]
func.func @f(%t: tensor<2xi32>, %a: memref<2xi32>, %b: memref<2xi32>) -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %x = tensor.extract %t[%c0] : tensor<2xi32>
  memref.store %x, %a[%c0] : memref<2xi32>
  %y = memref.load %b[%c0] : memref<2xi32>
  %r = tensor.insert %y into %t[%c1] : tensor<2xi32>
  return %r : tensor<2xi32>
}
