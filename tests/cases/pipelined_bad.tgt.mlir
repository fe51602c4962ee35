func.func @f(%a: memref<?xf32>, %n: index, %x: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %distance = arith.constant 1 : index
  %runs = arith.cmpi sgt, %n, %c0 : index
  scf.if %runs {
    %end = arith.subi %n, %c1 : index
    %first = memref.load %a[%c0] : memref<?xf32>
    %last = scf.for %i = %c0 to %end step %c1 iter_args(%old = %first) -> f32 {
      %next = arith.addi %i, %c1 : index
      %ahead = memref.load %a[%next] : memref<?xf32>
      %new = arith.mulf %old, %x : f32
      %later = arith.addi %i, %distance : index
      memref.store %new, %a[%later] : memref<?xf32>
      scf.yield %ahead : f32
    }
    %new = arith.mulf %last, %x : f32
    %later = arith.addi %end, %distance : index
    memref.store %new, %a[%later] : memref<?xf32>
  }
  return
}
