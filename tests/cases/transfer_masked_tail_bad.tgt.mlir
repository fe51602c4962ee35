func.func @f(%m: memref<?xi8>, %v: vector<4xi8>) {
  %c0 = arith.constant 0 : index
  %n = memref.dim %m, %c0 : memref<?xi8>
  %mask = vector.create_mask %n : vector<4xi1>
  vector.transfer_write %v, %m[%c0] {in_bounds = [true]} : vector<4xi8>, memref<?xi8>
  return
}
