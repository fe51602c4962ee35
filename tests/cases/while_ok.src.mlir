// expect: proved
// A counted loop as an scf.while.
func.func @f(%m: memref<?xi8>, %n: index, %x: i8) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    memref.store %x, %m[%i] : memref<?xi8>
  }
  return
}
