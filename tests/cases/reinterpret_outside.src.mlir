// expect: unsupported
// The caller's allocation may or may not go on after the argument.
func.func @f(%m: memref<2xi8>, %x: i8) -> i8 {
  return %x : i8
}
