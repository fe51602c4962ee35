func.func @f() -> i32 {
  %cst = arith.constant 1.000000e+00 : f32
  %cst_0 = arith.constant 0x4B000000 : f32
  %cst_1 = arith.constant 2.71828198 : f32
  %0 = arith.mulf %cst_1, %cst_0 : f32
  %1 = arith.fptosi %0 : f32 to i32
  return %1 : i32
}
