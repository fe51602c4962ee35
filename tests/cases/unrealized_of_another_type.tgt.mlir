func.func @f(%x: i32) -> i64 {
  %t = vector.broadcast %x : i32 to vector<2xi32>
  %r = builtin.unrealized_conversion_cast %t : vector<2xi32> to i64
  return %r : i64
}
