// expect: proved
// The generate reads t only inside its bounds, under a branch, and yields the padding value elsewhere.
func.func @f(%t: tensor<?xindex>) -> tensor<?xindex> {
  %c7 = arith.constant 7 : index
  %r = tensor.pad %t low[2] high[3] {
  ^bb0(%i: index):
    tensor.yield %c7 : index
  } : tensor<?xindex> to tensor<?xindex>
  return %r : tensor<?xindex>
}
