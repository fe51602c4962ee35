// expect: proved
// A masked-off lane does not touch the lent buffer.
func.func @f(%m: memref<3xi8>, %v: vector<3xi8>) -> i8 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %t = bufferization.to_tensor %m restrict writable : memref<3xi8> to tensor<3xi8>
  %mask = vector.constant_mask [1] : vector<3xi1>
  %x = memref.load %m[%c1] : memref<3xi8>
  %w = vector.transfer_write %v, %t[%c0], %mask : vector<3xi8>, tensor<3xi8>
  return %x : i8
}
