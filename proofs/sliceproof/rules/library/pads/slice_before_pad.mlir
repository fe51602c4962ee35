// A slice of a padded tensor is a slice of the source, with the part of the padding that it met. Both ends of the slice
// are clamped to the source. The widths are worked out for a stride of 1.
// MLIR: ExtractSliceOfPadTensorSwapPattern (--test-linalg-transform-patterns=test-swap-subtensor-padtensor)

func.func @src(%t: tensor<?xf32>, %l: index, %h: index, %o: index, %n: index, %s: index, %x: f32) -> tensor<?xf32>
    attributes {sliceproof.any_rank} {
  %c1 = arith.constant 1 : index
  %unit = arith.cmpi eq, %s, %c1 : index
  cf.assert %unit, "the stride is 1"
  %u = tensor.pad %t low[%l] high[%h] {
  ^bb0(%i0: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  %r = tensor.extract_slice %u[%o] [%n] [%s] : tensor<?xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @tgt(%t: tensor<?xf32>, %l: index, %h: index, %o: index, %n: index, %s: index, %x: f32) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %size = tensor.dim %t, %c0 : tensor<?xf32>
  %from = arith.subi %o, %l : index
  %to = arith.addi %from, %n : index
  %from_0 = arith.maxsi %from, %c0 : index
  %to_0 = arith.maxsi %to, %c0 : index
  %start = arith.minsi %from_0, %size : index
  %end = arith.minsi %to_0, %size : index
  %taken = arith.subi %end, %start : index
  %ahead = arith.subi %from_0, %from : index
  %low = arith.minsi %ahead, %n : index
  %rest = arith.subi %n, %taken : index
  %high = arith.subi %rest, %low : index
  %u = tensor.extract_slice %t[%start] [%taken] [1] : tensor<?xf32> to tensor<?xf32>
  %r = tensor.pad %u low[%low] high[%high] {
  ^bb0(%i0: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}
