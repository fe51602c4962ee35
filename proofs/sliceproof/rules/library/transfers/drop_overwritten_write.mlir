// Of two writes at one place, only the second counts.
// MLIR: FoldWaw (--canonicalize)

func.func @src(%v: vector<4xf32>, %w: vector<4xf32>, %d: tensor<?x?xf32>, %i1: index, %i2: index, %j1: index,
    %j2: index) -> tensor<?x?xf32>
    attributes {sliceproof.any_rank} {
  %same_row = arith.cmpi eq, %i1, %i2 : index
  cf.assert %same_row, "the indices agree where the vectors do not extend"
  %same_column = arith.cmpi eq, %j1, %j2 : index
  cf.assert %same_column, "the indices agree where the vectors extend"
  %u = vector.transfer_write %v, %d[%i1, %j1] : vector<4xf32>, tensor<?x?xf32>
  %r = vector.transfer_write %w, %u[%i2, %j2] : vector<4xf32>, tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

func.func @tgt(%v: vector<4xf32>, %w: vector<4xf32>, %d: tensor<?x?xf32>, %i1: index, %i2: index, %j1: index,
    %j2: index) -> tensor<?x?xf32> {
  %r = vector.transfer_write %w, %d[%i2, %j2] : vector<4xf32>, tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
