// expect: unsupported
// Nothing says what a cast that is not undone computes.
func.func @f(%i: index) -> i64 {
  %w = builtin.unrealized_conversion_cast %i : index to i64
  %f = builtin.unrealized_conversion_cast %w : i64 to f64
  %r = builtin.unrealized_conversion_cast %f : f64 to i64
  return %r : i64
}
