// expect: proved
// A reshape to sizes in a constant global is an expansion.
func.func @f(%m: memref<6xi8>, %i: index, %j: index, %x: i8) {
  %e = memref.expand_shape %m [[0, 1]] output_shape [2, 3] : memref<6xi8> into memref<2x3xi8>
  memref.store %x, %e[%i, %j] : memref<2x3xi8>
  return
}
