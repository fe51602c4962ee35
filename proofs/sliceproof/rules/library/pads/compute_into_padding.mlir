// A linalg op whose result is padded can write into the middle of a filled tensor. It then sees the padding value in
// place of its init, so its payload must not use the init.
// MLIR: FusePadOp (--test-linalg-pad-fusion)

func.func @src(%t: tensor<?xi32>, %d: tensor<?xi32>, %l: index, %h: index, %x: i32, %overwrites: i1) -> tensor<?xi32>
    attributes {sliceproof.any_rank} {
  cf.assert %overwrites, "the payload ignores its init"
  %u = linalg.generic {
    indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
    iterator_types = ["parallel"]
  } ins(%t : tensor<?xi32>) outs(%d : tensor<?xi32>) {
  ^bb0(%in: i32, %out: i32):
    %sum = arith.addi %in, %out : i32
    %new = arith.select %overwrites, %in, %sum : i32
    linalg.yield %new : i32
  } -> tensor<?xi32>
  %r = tensor.pad %u low[%l] high[%h] {
  ^bb0(%i0: index):
    tensor.yield %x : i32
  } : tensor<?xi32> to tensor<?xi32>
  return %r : tensor<?xi32>
}

func.func @tgt(%t: tensor<?xi32>, %d: tensor<?xi32>, %l: index, %h: index, %x: i32, %overwrites: i1) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %d, %c0 : tensor<?xi32>
  %end = arith.addi %l, %n : index
  %size = arith.addi %end, %h : index
  %e = tensor.empty(%size) : tensor<?xi32>
  %filled = linalg.fill ins(%x : i32) outs(%e : tensor<?xi32>) -> tensor<?xi32>
  %middle = tensor.extract_slice %filled[%l] [%n] [1] : tensor<?xi32> to tensor<?xi32>
  %u = linalg.generic {
    indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
    iterator_types = ["parallel"]
  } ins(%t : tensor<?xi32>) outs(%middle : tensor<?xi32>) {
  ^bb0(%in: i32, %out: i32):
    %sum = arith.addi %in, %out : i32
    %new = arith.select %overwrites, %in, %sum : i32
    linalg.yield %new : i32
  } -> tensor<?xi32>
  %r = tensor.insert_slice %u into %filled[%l] [%n] [1] : tensor<?xi32> into tensor<?xi32>
  return %r : tensor<?xi32>
}
