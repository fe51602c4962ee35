func.func @f(%m: memref<?xi8>, %f: memref<?xi8, 1>, %tag: memref<i32>, %i: index) -> i8 {
  %n = arith.constant 2 : index
  %r = memref.load %m[%i] : memref<?xi8>
  memref.dma_start %m[%i], %f[%i], %n, %tag[] : memref<?xi8>, memref<?xi8, 1>, memref<i32>
  memref.dma_wait %tag[], %n : memref<i32>
  return %r : i8
}
