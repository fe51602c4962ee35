func.func @f(%m: memref<4xi8>) -> i8 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %start = arith.constant 1 : i8
  %r = scf.parallel (%i) = (%c0) to (%c4) step (%c1) init(%start) -> i8 {
    %x = memref.load %m[%i] : memref<4xi8>
    scf.reduce(%x : i8) {
    ^bb0(%a: i8, %b: i8):
      %sum = arith.addi %a, %b : i8
      scf.reduce.return %sum : i8
    }
  }
  return %r : i8
}
