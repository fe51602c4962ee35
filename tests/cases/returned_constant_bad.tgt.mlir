memref.global "private" constant @one : memref<i8> = dense<1>
func.func @f() -> memref<i8> {
  %g = memref.get_global @one : memref<i8>
  return %g : memref<i8>
}
