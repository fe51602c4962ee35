// expect: refuted
// The allocation is read after it was freed through a view.
func.func @f(%x: i8) -> i8 {
  return %x : i8
}
