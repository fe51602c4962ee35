// expect: proved
// The lanes that are moved about are summed and printed as scalars.
func.func @f(%a: i8, %b: i8, %c: i8, %acc: i8) {
  %ab = arith.addi %acc, %b : i8
  %sum = arith.addi %ab, %c : i8
  vector.print %sum : i8
  return
}
