// expect: proved
// A partial sum may overflow although the total fits.
func.func @f(%a: index, %b: index, %c: index, %m: index, %n: index) -> index {
  %r = affine.linearize_index [%a, %b, %c] by (%m, %n) : index
  return %r : index
}
