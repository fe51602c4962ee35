func.func @f(%m: memref<?xi8>, %i: index) {
  %c1 = arith.constant 1 : index
  %j = arith.addi %i, %c1 : index
  memref.prefetch %m[%j], read, locality<3>, data : memref<?xi8>
  %v = vector.load %m[%j] : memref<?xi8>, vector<2xi8>
  vector.store %v, %m[%i] : memref<?xi8>, vector<2xi8>
  return
}
