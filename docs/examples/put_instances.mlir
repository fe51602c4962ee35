// Instances for the subset interfaces of "my.put", which stores a tensor of one element at an index.
func.func private @put(%piece: tensor<1xf32>, %t: tensor<?xf32>, %i: index) -> tensor<?xf32>
    attributes {sliceproof.defines = "my.put"} {
  %c0 = arith.constant 0 : index
  %x = tensor.extract %piece[%c0] : tensor<1xf32>
  %r = tensor.insert %x into %t[%i] : tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @instance(%piece: tensor<1xf32>, %t: tensor<?xf32>, %i: index) {
  %r = "my.put"(%piece, %t, %i) : (tensor<1xf32>, tensor<?xf32>, index) -> tensor<?xf32>
  %next = affine.apply affine_map<(i) -> (i + 1)>(%i)
  %same = tensor.extract_slice %t[%i] [1] [1] : tensor<?xf32> to tensor<1xf32>
  %neighbour = tensor.extract_slice %t[%next] [1] [1] : tensor<?xf32> to tensor<1xf32>
  return
}
