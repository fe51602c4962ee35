// expect: refuted
// An expanding load skips no element.
func.func @f(%m: memref<?xi8>, %i: index, %j: index, %mask: vector<2xi1>, %p: vector<2xi8>) {
  %k = vector.step : vector<2xindex>
  %v = vector.gather %m[%i] [%k], %mask, %p : memref<?xi8>, vector<2xindex>, vector<2xi1>, vector<2xi8> into vector<2xi8>
  vector.scatter %m[%j] [%k], %mask, %v : memref<?xi8>, vector<2xindex>, vector<2xi1>, vector<2xi8>
  return
}
