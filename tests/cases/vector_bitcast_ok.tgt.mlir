func.func @f(%v: vector<1xi16>) -> i8 {
  %x = vector.extract %v[0] : i16 from vector<1xi16>
  %by = arith.constant 0 : i16
  %y = arith.shrui %x, %by : i16
  %r = arith.trunci %y : i16 to i8
  return %r : i8
}
