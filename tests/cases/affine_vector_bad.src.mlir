// expect: refuted
// The map of the load is lost.
func.func @f(%m: memref<?xi8>, %i: index) {
  affine.prefetch %m[%i + 64], read, locality<3>, data : memref<?xi8>
  %v = affine.vector_load %m[%i + 1] : memref<?xi8>, vector<2xi8>
  affine.vector_store %v, %m[%i] : memref<?xi8>, vector<2xi8>
  return
}
