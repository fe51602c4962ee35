// The empty tensor has become a load of the output.
func.func @double(%in: memref<8xi32>, %out: memref<8xi32>) {
  %t = "acme.load"(%in) : (memref<8xi32>) -> tensor<8xi32>
  %e = "acme.load"(%out) : (memref<8xi32>) -> tensor<8xi32>
  %r = linalg.add ins(%t, %t : tensor<8xi32>, tensor<8xi32>) outs(%e : tensor<8xi32>) -> tensor<8xi32>
  "acme.store"(%r, %out) : (tensor<8xi32>, memref<8xi32>) -> ()
  return
}
