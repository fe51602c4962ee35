// A read does not see a write to other elements. Each transfer's own map says along which dimensions it extends: here
// the write runs down the first, and the read along the second.
// MLIR: foldRAW (--canonicalize)

func.func @src(%v: vector<4xf32>, %d: tensor<?x?xf32>, %wi: index, %wj: index,
    %ri: index, %rj: index, %x: f32) -> vector<4xf32> {
  %c4 = arith.constant 4 : index
  %write_end = arith.addi %wi, %c4 : index
  %read_end = arith.addi %rj, %c4 : index
  %above = arith.cmpi slt, %ri, %wi : index
  %below = arith.cmpi sge, %ri, %write_end : index
  %left = arith.cmpi slt, %wj, %rj : index
  %right = arith.cmpi sge, %wj, %read_end : index
  %other_row = arith.ori %above, %below : i1
  %other_column = arith.ori %left, %right : i1
  %apart = arith.ori %other_row, %other_column : i1
  cf.assert %apart, "the transfers are disjoint"
  %u = vector.transfer_write %v, %d[%wi, %wj] {permutation_map = affine_map<(i, j) -> (i)>}
      : vector<4xf32>, tensor<?x?xf32>
  %r = vector.transfer_read %u[%ri, %rj], %x : tensor<?x?xf32>, vector<4xf32>
  return %r : vector<4xf32>
}

func.func @tgt(%v: vector<4xf32>, %d: tensor<?x?xf32>, %wi: index, %wj: index, %ri: index, %rj: index,
    %x: f32) -> vector<4xf32> {
  %r = vector.transfer_read %d[%ri, %rj], %x : tensor<?x?xf32>, vector<4xf32>
  return %r : vector<4xf32>
}
