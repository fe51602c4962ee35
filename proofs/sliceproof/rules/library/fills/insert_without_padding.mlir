// Padding need not be inserted into a fill of the same value: the source alone goes in, further on by the low padding.
// That distance is right only for a stride of 1.
// MLIR: FoldInsertPadIntoFill (--canonicalize)

func.func @src(%t: tensor<?xi32>, %d: tensor<?xi32>, %l: index, %h: index, %o: index, %n: index, %s: index, %x: i32,
    %y: i32) -> tensor<?xi32>
    attributes {sliceproof.any_rank} {
  %c1 = arith.constant 1 : index
  %same = arith.cmpi eq, %x, %y : i32
  cf.assert %same, "the padding value is the fill value"
  %unit = arith.cmpi eq, %s, %c1 : index
  cf.assert %unit, "the stride is 1"
  %filled = linalg.fill ins(%x : i32) outs(%d : tensor<?xi32>) -> tensor<?xi32>
  %u = tensor.pad %t low[%l] high[%h] {
  ^bb0(%i0: index):
    tensor.yield %y : i32
  } : tensor<?xi32> to tensor<?xi32>
  %r = tensor.insert_slice %u into %filled[%o] [%n] [%s] : tensor<?xi32> into tensor<?xi32>
  return %r : tensor<?xi32>
}

func.func @tgt(%t: tensor<?xi32>, %d: tensor<?xi32>, %l: index, %h: index, %o: index, %n: index, %s: index, %x: i32,
    %y: i32) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %size = tensor.dim %t, %c0 : tensor<?xi32>
  %start = arith.addi %o, %l : index
  %filled = linalg.fill ins(%x : i32) outs(%d : tensor<?xi32>) -> tensor<?xi32>
  %r = tensor.insert_slice %t into %filled[%start] [%size] [%s] : tensor<?xi32> into tensor<?xi32>
  return %r : tensor<?xi32>
}
