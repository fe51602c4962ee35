// RUN: mlir-opt %s "--affine-data-copy-generate=generate-dma=false fast-mem-space=0"
func.func @f(%m: memref<2xi32>, %x: i32) {
  affine.for %i = 0 to 2 {
    %y = affine.load %m[%i] : memref<2xi32>
    affine.store %y, %m[%i] : memref<2xi32>
    memref.store %x, %m[%i] : memref<2xi32>
  }
  return
}
