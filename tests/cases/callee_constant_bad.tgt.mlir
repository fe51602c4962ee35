memref.global "private" constant @one : memref<i8> = dense<1>
func.func private @g(memref<i8>)
func.func @f() {
  %m = memref.get_global @one : memref<i8>
  call @g(%m) : (memref<i8>) -> ()
  return
}
