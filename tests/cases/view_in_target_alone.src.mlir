// expect: unsupported
// Only the source may bring in the assumption that a viewed argument overlaps no other.
func.func @f(%a: memref<16xi8>, %b: memref<16xi8>, %x: i8) {
  %c0 = arith.constant 0 : index
  memref.store %x, %b[%c0] : memref<16xi8>
  return
}
