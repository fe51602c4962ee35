// expect: proved
// A value goes through a buffer of bytes.
func.func @f(%x: f32) -> f32 {
  return %x : f32
}
