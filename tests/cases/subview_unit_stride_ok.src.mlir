// expect: proved
// the subview has stride 1, so the added cast succeeds
func.func @f(%arg0: memref<4x8xi32>, %arg1: i32, %arg2: i32) {
  %c0 = arith.constant 0 : index
  %subview = memref.subview %arg0[0, 0] [1, 1] [1, 1] : memref<4x8xi32> to memref<1xi32, strided<[1]>>
  memref.store %arg1, %subview[%c0] : memref<1xi32, strided<[1]>>
  return
}
