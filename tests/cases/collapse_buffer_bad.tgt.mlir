func.func @f(%m: memref<?x2xi8, strided<[?, ?], offset: ?>>) -> memref<?xi8, strided<[?], offset: ?>> {
  %r = memref.collapse_shape %m [[0, 1]] : memref<?x2xi8, strided<[?, ?], offset: ?>> into memref<?xi8, strided<[?], offset: ?>>
  return %r : memref<?xi8, strided<[?], offset: ?>>
}
