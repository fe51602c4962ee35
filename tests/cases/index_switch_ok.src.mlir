// expect: proved
// A switch with one case is a select.
func.func @f(%k: index, %a: i8, %b: i8) -> i8 {
  %c5 = arith.constant 5 : index
  %hit = arith.cmpi eq, %k, %c5 : index
  %r = arith.select %hit, %a, %b : i8
  return %r : i8
}
