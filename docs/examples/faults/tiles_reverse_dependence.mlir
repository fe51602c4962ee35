// RUN: mlir-opt %s --affine-loop-tile=tile-size=2
func.func @f(%m: memref<3x4xi32>) {
  affine.for %i = 0 to 2 {
    affine.for %j = 0 to 3 {
      %x = affine.load %m[%i, %j + 1] : memref<3x4xi32>
      affine.store %x, %m[%i + 1, %j] : memref<3x4xi32>
    }
  }
  return
}
