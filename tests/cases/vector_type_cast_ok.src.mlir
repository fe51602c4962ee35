// expect: proved
// A lane goes through a buffer.
func.func @f(%v: vector<2xi8>) -> i8 {
  %r = vector.extract %v[1] : i8 from vector<2xi8>
  return %r : i8
}
