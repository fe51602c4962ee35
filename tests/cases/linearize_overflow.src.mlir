// Falsely refuted at [-8, 0, 262144, 1073774592, 1073709057]: %a * (%m * %n) overflows, while the exact total fits.
func.func @f(%a: index, %b: index, %c: index, %m: index, %n: index) -> index {
  %r = affine.linearize_index [%a, %b, %c] by (%m, %n) : index
  return %r : index
}
