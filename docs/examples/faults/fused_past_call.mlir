// RUN: mlir-opt %s --affine-loop-fusion
func.func private @double(%m: memref<2xi32>) {
  affine.for %i = 0 to 2 {
    %x = affine.load %m[%i] : memref<2xi32>
    %y = arith.addi %x, %x : i32
    affine.store %y, %m[%i] : memref<2xi32>
  }
  return
}
func.func @f(%x: i32, %out: memref<2xi32>) {
  %t = memref.alloc() : memref<2xi32>
  affine.for %i = 0 to 2 {
    affine.store %x, %t[%i] : memref<2xi32>
  }
  call @double(%t) : (memref<2xi32>) -> ()
  affine.for %i = 0 to 2 {
    %y = affine.load %t[%i] : memref<2xi32>
    affine.store %y, %out[%i] : memref<2xi32>
  }
  return
}
