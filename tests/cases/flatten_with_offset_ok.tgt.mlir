func.func @f(%m: memref<2x2xi8, strided<[2, 1], offset: 5>>) -> i8 {
  %flat = memref.reinterpret_cast %m to offset: [5], sizes: [4], strides: [1] : memref<2x2xi8, strided<[2, 1], offset: 5>> to memref<4xi8, strided<[1], offset: 5>>
  %r = affine.load %flat[2] : memref<4xi8, strided<[1], offset: 5>>
  return %r : i8
}
