// expect: refuted
func.func @src(%a: memref<?x?x?xi8> {sliceproof.single = [0, 1]}, %b: memref<?xi8>) -> () attributes {sliceproof.any_rank} {
  %k1 = arith.constant 1 : i8
  %k2 = arith.constant 2 : i8
linalg.fill ins(%k1 : i8) outs(%a : memref<?x?x?xi8>)
linalg.fill ins(%k2 : i8) outs(%b : memref<?xi8>)
return
}
func.func @tgt(%a: memref<?x?x?xi8> , %b: memref<?xi8>) -> () {
  %k1 = arith.constant 1 : i8
  %k2 = arith.constant 2 : i8
linalg.fill ins(%k2 : i8) outs(%b : memref<?xi8>)
linalg.fill ins(%k1 : i8) outs(%a : memref<?x?x?xi8>)
return
}
