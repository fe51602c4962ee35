// expect: proved
// Both calls keep their order and arguments, because both loads come before the first store.
func.func private @g(i32) -> i32
func.func @f(%t: tensor<4xi32>, %i: index) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %x = tensor.extract %t[%c0] : tensor<4xi32>
  %y = tensor.extract %t[%i] : tensor<4xi32>
  %gx = func.call @g(%x) : (i32) -> i32
  %u = tensor.insert %gx into %t[%c0] : tensor<4xi32>
  %gy = func.call @g(%y) : (i32) -> i32
  %r = tensor.insert %gy into %u[%c1] : tensor<4xi32>
  return %r : tensor<4xi32>
}
