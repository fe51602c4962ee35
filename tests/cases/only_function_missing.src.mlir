// expect: error
// the target lacks the only function, which is private
func.func private @f(%arg0: i32) -> i32 {
  return %arg0 : i32
}
