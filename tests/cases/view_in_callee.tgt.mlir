func.func @f(%bytes: memref<8xi8>) -> i32 {
  %r = func.call @g(%bytes) : (memref<8xi8>) -> i32
  return %r : i32
}
func.func private @g(%bytes: memref<8xi8>) -> i32 {
  %c0 = arith.constant 0 : index
  %v = memref.view %bytes[%c0][] : memref<8xi8> to memref<2xi32>
  %r = affine.load %v[1] : memref<2xi32>
  return %r : i32
}
