// RUN: mlir-opt %s --affine-loop-tile=tile-size=2
func.func @f(%m: memref<3x11xi32>, %p: index) -> i32 {
  affine.for %i = 0 to 2 {
    affine.for %j = 0 to 5 {
      %x = affine.load %m[%i + symbol(%p) * symbol(%p), %j * 2 + 2] : memref<3x11xi32>
      affine.store %x, %m[%i + 1, %j] : memref<3x11xi32>
    }
  }
  %r = affine.load %m[2, 0] : memref<3x11xi32>
  return %r : i32
}
