// expect: refuted
// Another element comes back.
func.func @f(%x: f32) -> f32 {
  return %x : f32
}
