// expect: unsupported
// thread 1 frees the buffer that thread 0 loads: use after free in another order
func.func @f(%arg0: memref<2xi32>, %arg1: i32) {
  %c1 = arith.constant 1 : index
  %alloc = memref.alloc() : memref<i32>
  memref.store %arg1, %alloc[] : memref<i32>
  scf.forall (%arg2) in (2) {
    %0 = memref.load %alloc[] : memref<i32>
    %1 = arith.cmpi eq, %arg2, %c1 : index
  }
  return
}
