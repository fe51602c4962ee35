// expect: proved
// Masking off the lanes past the end keeps the promise of in_bounds.
func.func @f(%m: memref<?xi8>, %v: vector<4xi8>) {
  %c0 = arith.constant 0 : index
  vector.transfer_write %v, %m[%c0] : vector<4xi8>, memref<?xi8>
  return
}
