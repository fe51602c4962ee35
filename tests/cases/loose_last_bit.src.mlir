// expect: unknown
// exp(1) is folded one ulp off, then quantized
func.func @f() -> i32 {
  %cst = arith.constant 1.000000e+00 : f32
  %cst_0 = arith.constant 0x4B000000 : f32
  %0 = math.exp %cst : f32
  %1 = arith.mulf %0, %cst_0 : f32
  %2 = arith.fptosi %1 : f32 to i32
  return %2 : i32
}
