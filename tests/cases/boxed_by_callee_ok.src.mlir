// expect: proved
// A heap buffer outlives its function.
func.func @f(%x: i8) -> i8 {
  return %x : i8
}
