func.func private @box(%x: i8) -> memref<i8> {
  %m = memref.alloca() : memref<i8>
  memref.store %x, %m[] : memref<i8>
  return %m : memref<i8>
}
func.func @f(%x: i8) -> i8 {
  %m = call @box(%x) : (i8) -> memref<i8>
  %y = memref.load %m[] : memref<i8>
  return %y : i8
}
