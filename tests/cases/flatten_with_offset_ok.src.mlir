// expect: proved
// A dense buffer at an offset is flattened.
func.func @f(%m: memref<2x2xi8, strided<[2, 1], offset: 5>>) -> i8 {
  %r = affine.load %m[1, 0] : memref<2x2xi8, strided<[2, 1], offset: 5>>
  return %r : i8
}
