func.func @f(%i: index, %j: index, %x: i32, %y: i32) -> i32 {
  %m = memref.alloc() : memref<3x8xi32>
  affine.store %x, %m[symbol(%i) floordiv 8, symbol(%i) mod 8] : memref<3x8xi32>
  affine.store %y, %m[symbol(%j) floordiv 8, symbol(%j) mod 8] : memref<3x8xi32>
  %r = affine.load %m[symbol(%i) floordiv 8, symbol(%i) mod 8] : memref<3x8xi32>
  memref.dealloc %m : memref<3x8xi32>
  return %r : i32
}
