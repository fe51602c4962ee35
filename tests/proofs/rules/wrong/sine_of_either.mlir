func.func @src(%v: f32, %w: f32) -> f32 {
  %r = math.sin %v : f32
  return %r : f32
}

func.func @tgt(%v: f32, %w: f32) -> f32 {
  %r = math.sin %w : f32
  return %r : f32
}
