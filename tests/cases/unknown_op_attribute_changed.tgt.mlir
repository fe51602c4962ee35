func.func @f(%arg0: i32) -> i32 {
  %0 = "my.op"(%arg0) {__k = 2 : i32} : (i32) -> i32
  return %0 : i32
}
