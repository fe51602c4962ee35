func.func @f(%i: index) -> i64 {
  %w = arith.index_cast %i : index to i64
  return %w : i64
}
