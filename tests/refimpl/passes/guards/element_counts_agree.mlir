// When %c is false nothing checks that %n is 4, and the printed size of %t would be 4.
func.func @f(%d: tensor<4x2xi32> {bufferization.buffer_layout = affine_map<(i, j) -> (i, j)>}, %v: i32, %n: index, %c: i1) -> tensor<4x2xi32> {
  %c0 = arith.constant 0 : index
  %e = tensor.empty(%n) : tensor<?xi32>
  %t = linalg.fill ins(%v : i32) outs(%e : tensor<?xi32>) -> tensor<?xi32>
  %size = tensor.dim %t, %c0 : tensor<?xi32>
  "test.print"(%size) : (index) -> ()
  cf.assert %c, "stop"
  %s = tensor.cast %t : tensor<?xi32> to tensor<4xi32>
  %x = tensor.expand_shape %s [[0, 1]] output_shape [2, 2] : tensor<4xi32> into tensor<2x2xi32>
  %r = tensor.insert_slice %x into %d[1, 0] [2, 2] [1, 1] : tensor<2x2xi32> into tensor<4x2xi32>
  return %r : tensor<4x2xi32>
}
