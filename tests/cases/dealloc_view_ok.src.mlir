// expect: proved
// An allocation with a layout is freed through a view of all of it.
func.func @f(%x: i8) -> i8 {
  return %x : i8
}
