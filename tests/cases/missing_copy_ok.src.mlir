// expect: proved
// The store goes to a copy, so the later load still sees the old contents.
func.func @f(%t: tensor<?xi32>, %x: i32, %i: index, %j: index) -> (tensor<?xi32>, i32) {
  %u = tensor.insert %x into %t[%i] : tensor<?xi32>
  %old = tensor.extract %t[%j] : tensor<?xi32>
  return %u, %old : tensor<?xi32>, i32
}
