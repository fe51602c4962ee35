// RUN: mlir-opt %s --lower-vector-mask
func.func @f(%m: memref<2xi32>, %own: vector<1xi1>, %p: vector<1xi32>, %outer: vector<1xi1>) -> vector<1xi32> {
  %c0 = arith.constant 0 : index
  %k = arith.constant dense<0> : vector<1xindex>
  %r = vector.mask %outer {
    vector.gather %m[%c0] [%k], %own, %p
        : memref<2xi32>, vector<1xindex>, vector<1xi1>, vector<1xi32> into vector<1xi32>
  } : vector<1xi1> -> vector<1xi32>
  return %r : vector<1xi32>
}
