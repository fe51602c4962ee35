// expect: refuted
// The element that is kept moves.
func.func @f(%x: i8) -> memref<4xi8> {
  %old = memref.alloc() : memref<1xi8>
  affine.store %x, %old[0] : memref<1xi8>
  %new = memref.realloc %old : memref<1xi8> to memref<4xi8>
  return %new : memref<4xi8>
}
