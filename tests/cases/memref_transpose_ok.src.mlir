// expect: proved
// A transposition is folded into a load.
func.func @f(%m: memref<?x?xi8>, %i: index, %j: index) -> i8 {
  %a = memref.assume_alignment %m, 8 : memref<?x?xi8>
  %t = memref.transpose %a (i, j) -> (j, i) : memref<?x?xi8> to memref<?x?xi8, strided<[1, ?]>>
  %r = memref.load %t[%i, %j] : memref<?x?xi8, strided<[1, ?]>>
  return %r : i8
}
