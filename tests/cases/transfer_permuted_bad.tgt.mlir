func.func @f(%t: tensor<?x?xi8>, %i: index, %p: i8, %n: index) -> vector<2x4x3xi8> {
  %c9 = arith.constant 9 : index
  %mask = vector.create_mask %c9, %n : vector<3x2xi1>
  %v = vector.transfer_read %t[%i, %i], %p, %mask : tensor<?x?xi8>, vector<3x2xi8>
  %b = vector.broadcast %v : vector<3x2xi8> to vector<4x3x2xi8>
  %r = vector.transpose %b, [2, 0, 1] : vector<4x3x2xi8> to vector<2x4x3xi8>
  return %r : vector<2x4x3xi8>
}
