func.func @f(%i: index) -> i64 {
  %w = builtin.unrealized_conversion_cast %i : index to i64
  return %w : i64
}
