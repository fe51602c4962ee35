// expect: refuted
// thread 1 may divide by zero before thread 0 asserts
func.func @f(%arg0: memref<2xi32>, %arg1: i32, %arg2: i1) {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %c0_i32 = arith.constant 0 : i32
  %c1_i32 = arith.constant 1 : i32
  %true = arith.constant true
  %0 = arith.cmpi ne, %arg1, %c0_i32 : i32
  scf.forall (%arg3) in (2) {
    %1 = arith.cmpi eq, %arg3, %c0 : index
    scf.if %1 {
      cf.assert %0, "x"
    } else {
    }
  }
  return
}
