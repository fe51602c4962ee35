// expect: refuted
// The source defines positions 0, 1 and 6 as zero and the target leaves them undefined.
// witness: a = [1, 2, 3, 4]
func.func @f(%a: tensor<4xi32>) -> tensor<7xi32> {
  %zero = arith.constant 0 : i32
  %r = tensor.pad %a low[2] high[1] {
  ^bb0(%i: index):
    tensor.yield %zero : i32
  } : tensor<4xi32> to tensor<7xi32>
  return %r : tensor<7xi32>
}
