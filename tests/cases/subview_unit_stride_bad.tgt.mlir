func.func @f(%arg0: memref<4x8xi32>, %arg1: i32, %arg2: i32, %arg3: i1) {
  %c0 = arith.constant 0 : index
  scf.if %arg3 {
    %subview = memref.subview %arg0[0, 0] [1, 1] [1, 1] : memref<4x8xi32> to memref<1xi32, strided<[1]>>
    %cast = memref.cast %subview : memref<1xi32, strided<[1]>> to memref<?xi32, strided<[1]>>
    memref.store %arg2, %cast[%c0] : memref<?xi32, strided<[1]>>
  }
  return
}
