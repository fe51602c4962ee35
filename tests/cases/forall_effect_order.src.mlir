// expect: unsupported
// forall iterations run in any order, so both print {0, 1}
func.func @f() {
  %c1 = arith.constant 1 : index
  scf.forall (%arg0) in (2) {
    %0 = arith.subi %c1, %arg0 : index
    "my.print"(%arg0) : (index) -> ()
  }
  return
}
