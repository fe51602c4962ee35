// expect: proved
// A tile is brought into fast memory.
func.func @f(%m: memref<4x4xi8>) -> i8 {
  %r = affine.load %m[2, 2] : memref<4x4xi8>
  return %r : i8
}
