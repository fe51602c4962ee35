// expect: proved
// Each element needs the ones above it and to its left, which come first in either order.
func.func @f(%a: memref<?x?xf32>, %n: index) {
  affine.for %i = 1 to %n {
    affine.for %j = 1 to %n {
      %above = affine.load %a[%i - 1, %j] : memref<?x?xf32>
      %left = affine.load %a[%i, %j - 1] : memref<?x?xf32>
      %sum = arith.addf %above, %left : f32
      affine.store %sum, %a[%i, %j] : memref<?x?xf32>
    }
  }
  return
}
