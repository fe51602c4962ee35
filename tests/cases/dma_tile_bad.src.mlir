// expect: refuted
// The stride is that of the tile, and not of the matrix.
func.func @f(%m: memref<4x4xi8>) -> i8 {
  %r = affine.load %m[2, 2] : memref<4x4xi8>
  return %r : i8
}
