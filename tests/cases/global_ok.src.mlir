// expect: proved
// The first of two stores to a global is dead.
memref.global "private" @last : memref<i8> = dense<0>
func.func @f(%x: i8) -> i8 {
  %g = memref.get_global @last : memref<i8>
  %old = memref.load %g[] : memref<i8>
  memref.store %old, %g[] : memref<i8>
  memref.store %x, %g[] : memref<i8>
  return %old : i8
}
