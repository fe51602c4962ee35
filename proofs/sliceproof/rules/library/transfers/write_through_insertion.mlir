// A vector that is written to a tensor which is then inserted can go straight into the destination. It must cover that
// tensor, and its lanes cannot follow a stride.
// MLIR: InsertSliceOfTransferWriteOpFolder (--fold-tensor-subset-ops)

func.func @src(%v: vector<4xf32>, %m: tensor<?xf32>, %d: tensor<?x?xf32>, %p: index, %o: index, %n: index,
    %s: index) -> tensor<?x?xf32>
    attributes {sliceproof.any_rank} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %covers = arith.cmpi eq, %n, %c4 : index
  cf.assert %covers, "the vector covers the inserted tensor"
  %unit = arith.cmpi eq, %s, %c1 : index
  cf.assert %unit, "the stride is 1"
  %u = vector.transfer_write %v, %m[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<?xf32>
  %r = tensor.insert_slice %u into %d[%p, %o] [1, %n] [1, %s] : tensor<?xf32> into tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

func.func @tgt(%v: vector<4xf32>, %m: tensor<?xf32>, %d: tensor<?x?xf32>, %p: index, %o: index, %n: index,
    %s: index) -> tensor<?x?xf32> {
  %r = vector.transfer_write %v, %d[%p, %o] {in_bounds = [true]} : vector<4xf32>, tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
