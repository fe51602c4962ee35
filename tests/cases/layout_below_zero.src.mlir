// expect: unsupported
// against itself: unsupported
// The layout takes some indices to no cell.
func.func @f(%x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %m = memref.alloca() : memref<8xi32, affine_map<(d0) -> (d0 mod 2 - 1, d0 floordiv 2)>>
  memref.store %x, %m[%c0] : memref<8xi32, affine_map<(d0) -> (d0 mod 2 - 1, d0 floordiv 2)>>
  %r = memref.load %m[%c0] : memref<8xi32, affine_map<(d0) -> (d0 mod 2 - 1, d0 floordiv 2)>>
  return %r : i32
}
