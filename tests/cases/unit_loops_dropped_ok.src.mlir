// expect: proved
// a unit parallel loop is dropped, as --linalg-fold-unit-extent-dims does
func.func @f(%arg0: tensor<1x2048xf32>, %arg1: tensor<1xf32>) -> tensor<1xf32> {
  %reduced = linalg.reduce { arith.addf } ins(%arg0 : tensor<1x2048xf32>) outs(%arg1 : tensor<1xf32>) dimensions = [1] 
  return %reduced : tensor<1xf32>
}
