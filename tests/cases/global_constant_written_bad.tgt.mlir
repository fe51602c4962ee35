memref.global "private" constant @one : memref<i8> = dense<1>
func.func @f(%x: i8) -> memref<i8> {
  %g = memref.get_global @one : memref<i8>
  memref.store %x, %g[] : memref<i8>
  return %g : memref<i8>
}
