// A mask that leaves out no lane can be dropped.
// MLIR: foldTransferFullMask (--canonicalize)

func.func @src(%v: vector<4xf32>, %d: tensor<?x?xf32> {sliceproof.single = [1]}, %i: index, %j: index,
    %n: index) -> tensor<?x?xf32>
    attributes {sliceproof.any_rank} {
  %c4 = arith.constant 4 : index
  %full = arith.cmpi sge, %n, %c4 : index
  cf.assert %full, "the mask is full"
  %m = vector.create_mask %n : vector<4xi1>
  %r = vector.transfer_write %v, %d[%i, %j], %m : vector<4xf32>, tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

func.func @tgt(%v: vector<4xf32>, %d: tensor<?x?xf32>, %i: index, %j: index, %n: index) -> tensor<?x?xf32> {
  %r = vector.transfer_write %v, %d[%i, %j] : vector<4xf32>, tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
