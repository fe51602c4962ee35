func.func @f(%m: memref<4xi8>) {
  affine.parallel (%i) = (0) to (2) {
    %x = affine.load %m[%i + 1] : memref<4xi8>
    affine.store %x, %m[%i] : memref<4xi8>
  }
  return
}
