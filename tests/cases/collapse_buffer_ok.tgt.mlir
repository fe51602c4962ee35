func.func @f(%m: memref<?x2xi8, strided<[?, ?], offset: ?>>) -> memref<?xi8> {
  %c0 = arith.constant 0 : index
  %n = memref.dim %m, %c0 : memref<?x2xi8, strided<[?, ?], offset: ?>>
  %copy = memref.alloc(%n) : memref<?x2xi8>
  memref.copy %m, %copy : memref<?x2xi8, strided<[?, ?], offset: ?>> to memref<?x2xi8>
  %r = memref.collapse_shape %copy [[0, 1]] : memref<?x2xi8> into memref<?xi8>
  return %r : memref<?xi8>
}
