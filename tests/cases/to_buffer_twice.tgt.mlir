func.func @f(%t: tensor<i8>, %x: i8) -> i8 {
  return %x : i8
}
