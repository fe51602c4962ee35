func.func @f(%v: vector<2xi8>, %s: vector<i8>) -> i8 {
  %a = vector.extract %s[] : i8 from vector<i8>
  %b = vector.extract %v[0] : i8 from vector<2xi8>
  %r = arith.addi %a, %b : i8
  return %r : i8
}
