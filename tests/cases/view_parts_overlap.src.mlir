// expect: unsupported
// Two parts of different types overlap.
func.func @f(%x: f32, %y: i16) -> (f32, i16) {
  return %x, %y : f32, i16
}
