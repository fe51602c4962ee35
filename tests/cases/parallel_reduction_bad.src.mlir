// expect: refuted
// The sum starts from 1.
func.func @f(%m: memref<4xi8>) -> i8 {
  %r = affine.parallel (%i) = (0) to (4) reduce ("addi") -> i8 {
    %x = affine.load %m[%i] : memref<4xi8>
    affine.yield %x : i8
  }
  return %r : i8
}
