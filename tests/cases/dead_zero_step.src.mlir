// expect: proved
// The loop's step is 0, but with %c false it is never reached, so the source has runs without UB.
func.func @f(%c: i1, %s: index, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c9 = arith.constant 9 : index
  %zero = arith.subi %s, %s : index
  scf.if %c {
    scf.for %i = %c0 to %c9 step %zero {
    }
  }
  return %x : i32
}
