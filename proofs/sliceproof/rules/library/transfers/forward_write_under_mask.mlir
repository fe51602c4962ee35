// A read inside a `vector.mask` gives the vector that was just written only if the mask is full. The other lanes are
// padding.
// MLIR: foldRAW (--canonicalize)

func.func @src(%v: vector<4xf32>, %d: tensor<?xf32>, %i: index, %n: index, %x: f32) -> vector<4xf32> {
  %c4 = arith.constant 4 : index
  %full = arith.cmpi sge, %n, %c4 : index
  cf.assert %full, "the mask is full"
  %m = vector.create_mask %n : vector<4xi1>
  %u = vector.transfer_write %v, %d[%i] {in_bounds = [true]} : vector<4xf32>, tensor<?xf32>
  %r = vector.mask %m {
    vector.transfer_read %u[%i], %x {in_bounds = [true]} : tensor<?xf32>, vector<4xf32>
  } : vector<4xi1> -> vector<4xf32>
  return %r : vector<4xf32>
}

func.func @tgt(%v: vector<4xf32>, %d: tensor<?xf32>, %i: index, %n: index, %x: f32) -> vector<4xf32> {
  return %v : vector<4xf32>
}
