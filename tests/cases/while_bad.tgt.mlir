func.func @f(%m: memref<?xi8>, %n: index, %x: i8) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %last = scf.while (%i = %c0) : (index) -> index {
    %again = arith.cmpi sle, %i, %n : index
    scf.condition(%again) %i : index
  } do {
  ^bb0(%i: index):
    memref.store %x, %m[%i] : memref<?xi8>
    %next = arith.addi %i, %c1 : index
    scf.yield %next : index
  }
  return
}
