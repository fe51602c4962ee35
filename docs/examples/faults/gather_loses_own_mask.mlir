// RUN: mlir-opt %s --lower-vector-mask
func.func private @all_lanes() -> vector<2xi1> {
  %all = arith.constant dense<true> : vector<2xi1>
  return %all : vector<2xi1>
}

func.func @f() -> vector<2xi32> {
  %c0 = arith.constant 0 : index
  %at = arith.constant dense<[1, 0]> : vector<2xindex>
  %own = arith.constant dense<[true, false]> : vector<2xi1>
  %passthru = arith.constant dense<9> : vector<2xi32>
  %t = arith.constant dense<[1, 2]> : tensor<2xi32>
  %all = func.call @all_lanes() : () -> vector<2xi1>
  %r = vector.mask %all {
    vector.gather %t[%c0] [%at], %own, %passthru : tensor<2xi32>, vector<2xindex>, vector<2xi1>, vector<2xi32> into vector<2xi32>
  } : vector<2xi1> -> vector<2xi32>
  return %r : vector<2xi32>
}
