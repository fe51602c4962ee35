func.func private @set(%m: memref<i8>, %x: i8) {
  memref.store %x, %m[] : memref<i8>
  return
}
func.func @f(%m: memref<i8>, %x: i8) -> memref<i8> {
  call @set(%m, %x) : (memref<i8>, i8) -> ()
  return %m : memref<i8>
}
