// expect: unsupported
// A part is read after its buffer is freed.
func.func @f(%x: f32, %y: i16) -> (f32, i16) {
  return %x, %y : f32, i16
}
