// expect: unsupported
// properties of an unregistered op differ
func.func @f(%arg0: i32) -> i32 {
  %0 = "my.op"(%arg0) <{k = 1 : i32}> : (i32) -> i32
  return %0 : i32
}
