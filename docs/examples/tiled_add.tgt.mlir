func.func @add(%a: tensor<?xi32>, %b: tensor<?xi32>) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %sum = scf.for %i = %c0 to %n step %c4 iter_args(%out = %b) -> tensor<?xi32> {
    %size = affine.min affine_map<(i)[n] -> (n - i, 4)>(%i)[%n]
    %x = tensor.extract_slice %a[%i] [%size] [1] : tensor<?xi32> to tensor<?xi32>
    %y = tensor.extract_slice %out[%i] [%size] [1] : tensor<?xi32> to tensor<?xi32>
    %tile = linalg.add ins(%x, %y : tensor<?xi32>, tensor<?xi32>) outs(%y : tensor<?xi32>) -> tensor<?xi32>
    %next = tensor.insert_slice %tile into %out[%i] [%size] [1] : tensor<?xi32> into tensor<?xi32>
    scf.yield %next : tensor<?xi32>
  }
  return %sum : tensor<?xi32>
}
