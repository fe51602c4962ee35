// expect: proved
// why: The other read is of the other row.
func.func @f(%m: memref<2x2xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %pad = arith.constant 0 : i32
  %flat = memref.collapse_shape %m [[0, 1]] : memref<2x2xi32> into memref<4xi32>
  scf.for %i = %c0 to %n step %c1 {
    %a = vector.transfer_read %flat[%c0], %pad {in_bounds = [true]} : memref<4xi32>, vector<2xi32>
    %b = vector.transfer_read %m[%c1, %c0], %pad {in_bounds = [true]} : memref<2x2xi32>, vector<2xi32>
    %s = arith.addi %a, %b : vector<2xi32>
    vector.transfer_write %s, %flat[%c0] {in_bounds = [true]} : vector<2xi32>, memref<4xi32>
  }
  return
}
