// expect: unsupported
// What a cast gives depends on the type that it starts from.
func.func @f(%x: i32) -> i64 {
  %t = tensor.splat %x : tensor<2xi32>
  %r = builtin.unrealized_conversion_cast %t : tensor<2xi32> to i64
  return %r : i64
}
