// expect: refuted
// Another element comes back from the second part.
func.func @f(%x: f32, %y: i16) -> (f32, i16) {
  return %x, %y : f32, i16
}
