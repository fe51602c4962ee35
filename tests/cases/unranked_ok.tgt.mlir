func.func @f(%m: memref<*xi8>) -> index {
  %rank = memref.rank %m : memref<*xi8>
  return %rank : index
}
