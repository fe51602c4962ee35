// expect: refuted
// A load moves one iteration ahead, past the store that feeds it.
func.func @f(%a: memref<?xf32>, %n: index, %x: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %distance = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %old = memref.load %a[%i] : memref<?xf32>
    %new = arith.mulf %old, %x : f32
    %later = arith.addi %i, %distance : index
    memref.store %new, %a[%later] : memref<?xf32>
  }
  return
}
