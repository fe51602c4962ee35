// expect: proved
// A permuting, broadcasting read is a plain read, transposed and broadcast. The mask is in the container's order.
func.func @f(%t: tensor<?x?xi8>, %i: index, %p: i8, %n: index) -> vector<2x4x3xi8> {
  %c2 = arith.constant 2 : index
  %mask = vector.create_mask %n, %c2 : vector<3x2xi1>
  %v = vector.transfer_read %t[%i, %i], %p, %mask
      {permutation_map = affine_map<(a, b) -> (b, 0, a)>, in_bounds = [false, true, false]}
      : tensor<?x?xi8>, vector<2x4x3xi8>
  return %v : vector<2x4x3xi8>
}
