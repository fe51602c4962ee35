// expect: refuted
// The first lane is taken for the high bits.
func.func @f(%v: vector<1xi16>) -> i8 {
  %b = vector.bitcast %v : vector<1xi16> to vector<2xi8>
  %r = vector.extract %b[0] : i8 from vector<2xi8>
  return %r : i8
}
