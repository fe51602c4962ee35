// expect: refuted
// the target returns a dead stack buffer
func.func @f(%arg0: i32) -> memref<i32> {
  %alloc = memref.alloc() : memref<i32>
  memref.store %arg0, %alloc[] : memref<i32>
  return %alloc : memref<i32>
}
