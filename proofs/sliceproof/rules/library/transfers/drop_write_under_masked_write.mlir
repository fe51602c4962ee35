// A write inside a `vector.mask` hides an earlier write at the same place only if the mask is full.
// MLIR: FoldWaw (--canonicalize)

func.func @src(%v: vector<4xf32>, %w: vector<4xf32>, %d: tensor<?xf32>, %i: index, %n: index) -> tensor<?xf32> {
  %c4 = arith.constant 4 : index
  %full = arith.cmpi sge, %n, %c4 : index
  cf.assert %full, "the mask is full"
  %m = vector.create_mask %n : vector<4xi1>
  %u = vector.transfer_write %v, %d[%i] : vector<4xf32>, tensor<?xf32>
  %r = vector.mask %m { vector.transfer_write %w, %u[%i] : vector<4xf32>, tensor<?xf32> } : vector<4xi1> -> tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @tgt(%v: vector<4xf32>, %w: vector<4xf32>, %d: tensor<?xf32>, %i: index, %n: index) -> tensor<?xf32> {
  %m = vector.create_mask %n : vector<4xi1>
  %r = vector.mask %m { vector.transfer_write %w, %d[%i] : vector<4xf32>, tensor<?xf32> } : vector<4xi1> -> tensor<?xf32>
  return %r : tensor<?xf32>
}
