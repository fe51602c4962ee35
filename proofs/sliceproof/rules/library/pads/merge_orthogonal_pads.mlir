// Slicing and padding some dimensions, and then the others, is one slice and one pad. The values must agree, and the
// second slice must keep all of the first padding.
// MLIR: FoldOrthogonalPaddings (--canonicalize)

func.func @src(%t: tensor<?x?xi32>, %o1: index, %n1: index, %h1: index, %width: index, %kept: index, %o2: index,
    %n2: index, %h2: index, %x: i32, %y: i32) -> tensor<?x?xi32>
    attributes {sliceproof.any_rank} {
  %same = arith.cmpi eq, %x, %y : i32
  cf.assert %same, "the padding values are equal"
  %padded = arith.addi %n1, %h1 : index
  %whole = arith.cmpi eq, %kept, %padded : index
  cf.assert %whole, "the second slice keeps the first padding"
  %a = tensor.extract_slice %t[%o1, 0] [%n1, %width] [1, 1] : tensor<?x?xi32> to tensor<?x?xi32>
  %b = tensor.pad %a low[0, 0] high[%h1, 0] {
  ^bb0(%i0: index, %i1: index):
    tensor.yield %x : i32
  } : tensor<?x?xi32> to tensor<?x?xi32>
  %u = tensor.extract_slice %b[0, %o2] [%kept, %n2] [1, 1] : tensor<?x?xi32> to tensor<?x?xi32>
  %r = tensor.pad %u low[0, 0] high[0, %h2] {
  ^bb0(%i0: index, %i1: index):
    tensor.yield %y : i32
  } : tensor<?x?xi32> to tensor<?x?xi32>
  return %r : tensor<?x?xi32>
}

func.func @tgt(%t: tensor<?x?xi32>, %o1: index, %n1: index, %h1: index, %width: index, %kept: index, %o2: index,
    %n2: index, %h2: index, %x: i32, %y: i32) -> tensor<?x?xi32> {
  %u = tensor.extract_slice %t[%o1, %o2] [%n1, %n2] [1, 1] : tensor<?x?xi32> to tensor<?x?xi32>
  %r = tensor.pad %u low[0, 0] high[%h1, %h2] {
  ^bb0(%i0: index, %i1: index):
    tensor.yield %y : i32
  } : tensor<?x?xi32> to tensor<?x?xi32>
  return %r : tensor<?x?xi32>
}
