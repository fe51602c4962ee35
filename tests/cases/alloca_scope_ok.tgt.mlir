func.func @f(%x: i8) -> i8 {
  %r = memref.alloca_scope -> i8 {
    %m = memref.alloca() : memref<i8>
    memref.store %x, %m[] : memref<i8>
    %y = memref.load %m[] : memref<i8>
    memref.alloca_scope.return %y : i8
  }
  return %r : i8
}
