// Reading all of one tensor and writing it over all of another gives the first. A masked read would bring in padding,
// and a masked write would keep old elements.
// MLIR: foldReadInitWrite (--canonicalize)

func.func @src(%t: tensor<4xf32>, %d: tensor<4xf32>, %n: index, %m: index, %x: f32) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %reads_all = arith.cmpi sge, %n, %c4 : index
  cf.assert %reads_all, "the mask of the read is full"
  %writes_all = arith.cmpi sge, %m, %c4 : index
  cf.assert %writes_all, "the mask of the write is full"
  %read_mask = vector.create_mask %n : vector<4xi1>
  %write_mask = vector.create_mask %m : vector<4xi1>
  %v = vector.transfer_read %t[%c0], %x, %read_mask {in_bounds = [true]} : tensor<4xf32>, vector<4xf32>
  %r = vector.transfer_write %v, %d[%c0], %write_mask {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
  return %r : tensor<4xf32>
}

func.func @tgt(%t: tensor<4xf32>, %d: tensor<4xf32>, %n: index, %m: index, %x: f32) -> tensor<4xf32> {
  return %t : tensor<4xf32>
}
