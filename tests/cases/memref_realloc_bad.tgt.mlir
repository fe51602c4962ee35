func.func @f(%x: i8) -> memref<4xi8> {
  %new = memref.alloc() : memref<4xi8>
  affine.store %x, %new[1] : memref<4xi8>
  return %new : memref<4xi8>
}
