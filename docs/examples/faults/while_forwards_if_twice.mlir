// RUN: mlir-opt %s --canonicalize
func.func @f(%x: i32, %y: i32) -> i32 {
  %r:2 = scf.while (%a = %x) : (i32) -> (i32, i32) {
    %go = arith.cmpi eq, %a, %x : i32
    %b = scf.if %go -> i32 {
      %q = arith.divui %y, %x : i32
      scf.yield %q : i32
    } else {
      scf.yield %a : i32
    }
    scf.condition(%go) %b, %b : i32, i32
  } do {
  ^bb0(%first: i32, %second: i32):
    %s = arith.addi %first, %second : i32
    scf.yield %s : i32
  }
  return %r#0 : i32
}
