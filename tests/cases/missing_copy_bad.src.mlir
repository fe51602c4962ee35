// expect: refuted
// The store is done in place, so the later load sees the new value when i equals j.
// witness: t = [1, 2], x = 9, i = 1, j = 1
func.func @f(%t: tensor<?xi32>, %x: i32, %i: index, %j: index) -> (tensor<?xi32>, i32) {
  %u = tensor.insert %x into %t[%i] : tensor<?xi32>
  %old = tensor.extract %t[%j] : tensor<?xi32>
  return %u, %old : tensor<?xi32>, i32
}
