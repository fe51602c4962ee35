// expect: refuted
// The clone is read after it was freed.
func.func @f(%m: memref<i8>) -> i8 {
  %y = memref.load %m[] : memref<i8>
  return %y : i8
}
