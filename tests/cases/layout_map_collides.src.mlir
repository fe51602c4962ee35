// expect: unsupported
// The target's layout takes two indices to one cell.
#tiles = affine_map<(i) -> (i floordiv 8, i mod 8)>
func.func @f(%i: index, %j: index, %x: i32, %y: i32) -> i32 {
  %m = memref.alloc() : memref<30xi32, #tiles>
  affine.store %x, %m[symbol(%i)] : memref<30xi32, #tiles>
  affine.store %y, %m[symbol(%j)] : memref<30xi32, #tiles>
  %r = affine.load %m[symbol(%i)] : memref<30xi32, #tiles>
  memref.dealloc %m : memref<30xi32, #tiles>
  return %r : i32
}
