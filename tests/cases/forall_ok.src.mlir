// expect: proved
// Each of n threads writes its own two elements, and the rest keep the values of d.
func.func @f(%d: tensor<?xi32>, %n: index, %x: i32) -> tensor<?xi32> {
  %c2 = arith.constant 2 : index
  %size = arith.muli %n, %c2 : index
  %e = tensor.empty(%size) : tensor<?xi32>
  %v = linalg.fill ins(%x : i32) outs(%e : tensor<?xi32>) -> tensor<?xi32>
  %r = tensor.insert_slice %v into %d[0] [%size] [1] : tensor<?xi32> into tensor<?xi32>
  return %r : tensor<?xi32>
}
