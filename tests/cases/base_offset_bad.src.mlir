// expect: unsupported
func.func @f(%t: tensor<i32>) -> tensor<i32> { return %t : tensor<i32> }
