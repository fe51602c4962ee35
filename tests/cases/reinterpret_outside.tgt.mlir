func.func @f(%m: memref<2xi8>, %x: i8) -> i8 {
  %c2 = arith.constant 2 : index
  %v = memref.reinterpret_cast %m to offset: [0], sizes: [3], strides: [1] : memref<2xi8> to memref<3xi8>
  %y = memref.load %v[%c2] : memref<3xi8>
  return %x : i8
}
