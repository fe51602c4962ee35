func.func @f(%m: memref<*xi8>) -> index {
  %c2 = arith.constant 2 : index
  %rank = memref.rank %m : memref<*xi8>
  %r = arith.minsi %rank, %c2 : index
  return %r : index
}
