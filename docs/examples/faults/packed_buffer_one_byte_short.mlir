// RUN: mlir-opt %s --test-emulate-narrow-int=memref-load-bitwidth=8
func.func @f(%length: index, %at: index, %x: i4) -> i4 {
  %nibbles = memref.alloc(%length) : memref<?xi4>
  memref.store %x, %nibbles[%at] : memref<?xi4>
  %y = memref.load %nibbles[%at] : memref<?xi4>
  return %y : i4
}
