// expect: refuted
// The caller may write the copy, but not the constant.
memref.global "private" constant @one : memref<i8> = dense<1>
func.func @f() -> memref<i8> {
  %g = memref.get_global @one : memref<i8>
  %copy = memref.alloc() : memref<i8>
  memref.copy %g, %copy : memref<i8> to memref<i8>
  return %copy : memref<i8>
}
