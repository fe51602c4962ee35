func.func @f(%m: memref<?xi8>, %i: index, %x: i8) -> i8 {
  %r = memref.load %m[%i] : memref<?xi8>
  %new = arith.maxui %r, %x : i8
  memref.store %new, %m[%i] : memref<?xi8>
  return %r : i8
}
