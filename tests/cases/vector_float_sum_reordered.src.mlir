// expect: unknown
// MLIR does not fix the order of a float reduction, so another order is no counterexample.
func.func @f(%v: vector<3xf32>) -> f32 {
  %sum = vector.reduction <add>, %v : vector<3xf32> into f32
  return %sum : f32
}
