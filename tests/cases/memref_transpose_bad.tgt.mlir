func.func @f(%m: memref<?x?xi8>, %i: index, %j: index) -> i8 {
  %r = memref.load %m[%i, %j] : memref<?x?xi8>
  return %r : i8
}
