func.func @f(%x: i8) -> i8 {
  %m = memref.alloca_scope -> memref<i8> {
    %a = memref.alloca() : memref<i8>
    memref.alloca_scope.return %a : memref<i8>
  }
  memref.store %x, %m[] : memref<i8>
  %r = memref.load %m[] : memref<i8>
  return %r : i8
}
