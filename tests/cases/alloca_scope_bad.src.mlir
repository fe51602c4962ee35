// expect: refuted
// The buffer is used after its scope.
func.func @f(%x: i8) -> i8 {
  %m = memref.alloca() : memref<i8>
  memref.store %x, %m[] : memref<i8>
  %r = memref.load %m[] : memref<i8>
  return %r : i8
}
