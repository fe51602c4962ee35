// RUN: mlir-opt %s --affine-loop-fusion
func.func @f(%out: memref<2xi32>, %x: i32) {
  %t = memref.alloc() : memref<5xi32>
  affine.store %x, %t[0] : memref<5xi32>
  affine.for %i = 0 to 4 {
    %y = affine.load %t[%i] : memref<5xi32>
    %z = arith.addi %y, %y : i32
    affine.store %z, %t[%i + 1] : memref<5xi32>
  }
  affine.for %i = 0 to 2 {
    %y = affine.load %t[%i * 2 + 2] : memref<5xi32>
    affine.store %y, %out[%i] : memref<2xi32>
  }
  return
}
