func.func @f(%m: memref<?x?xi8>, %i: index, %j: index) -> i8 {
  %r = memref.load %m[%j, %i] : memref<?x?xi8>
  return %r : i8
}
