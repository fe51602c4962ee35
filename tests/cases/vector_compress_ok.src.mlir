// expect: proved
// Under a prefix, an expanding load is a masked one.
func.func @f(%m: memref<?xi8>, %i: index, %j: index, %mask: vector<2xi1>, %p: vector<2xi8>) {
  %on = vector.create_mask %j : vector<2xi1>
  %v = vector.expandload %m[%i], %on, %p : memref<?xi8>, vector<2xi1>, vector<2xi8> into vector<2xi8>
  vector.compressstore %m[%j], %mask, %v : memref<?xi8>, vector<2xi1>, vector<2xi8>
  return
}
