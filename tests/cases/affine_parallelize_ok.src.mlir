// expect: proved
// No iteration reads what another writes.
func.func @f(%m: memref<4xi8>) {
  affine.for %i = 0 to 2 {
    %x = affine.load %m[%i + 2] : memref<4xi8>
    affine.store %x, %m[%i] : memref<4xi8>
  }
  return
}
