func.func @f(%m: memref<4x4xi8>) -> i8 {
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %f = memref.alloca() : memref<2x2xi8, 1>
  %tag = memref.alloca() : memref<1xi32>
  affine.dma_start %m[1, 1], %f[0, 0], %tag[0], %c4, %c2, %c2 : memref<4x4xi8>, memref<2x2xi8, 1>, memref<1xi32>
  affine.dma_wait %tag[0], %c4 : memref<1xi32>
  %r = affine.load %f[1, 1] : memref<2x2xi8, 1>
  return %r : i8
}
