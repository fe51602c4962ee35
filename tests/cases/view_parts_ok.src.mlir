// expect: proved
// Two values go through two parts of one buffer of bytes.
func.func @f(%x: f32, %y: i16) -> (f32, i16) {
  return %x, %y : f32, i16
}
