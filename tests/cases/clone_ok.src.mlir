// expect: proved
// A clone holds the same elements, and may be freed.
func.func @f(%m: memref<i8>) -> i8 {
  %y = memref.load %m[] : memref<i8>
  return %y : i8
}
