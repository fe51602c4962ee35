func.func @f(%arg0: i32) -> memref<i32> {
  %alloca = memref.alloca() : memref<i32>
  memref.store %arg0, %alloca[] : memref<i32>
  return %alloca : memref<i32>
}
