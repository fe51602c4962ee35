func.func private @g(f32, f32) -> f32
func.func @f(%t: tensor<?xf32>, %s: f32) -> tensor<?xf32> {
  %r = linalg.map ins(%t : tensor<?xf32>) outs(%t : tensor<?xf32>) (%x: f32, %old: f32) {
    %y = func.call @g(%old, %s) : (f32, f32) -> f32
    linalg.yield %y : f32
  }
  return %r : tensor<?xf32>
}
