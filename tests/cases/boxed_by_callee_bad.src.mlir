// expect: refuted
// A stack buffer ends with its function.
func.func @f(%x: i8) -> i8 {
  return %x : i8
}
