// The slice of a concatenation that has the shape of the first operand, and starts at 0, is that operand.
func.func @src(%x: tensor<?x?x?xf32> {sliceproof.single = [1]}, %y: tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
    attributes {sliceproof.any_rank} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %before = tensor.dim %x, %c0 : tensor<?x?x?xf32>
  %n = tensor.dim %x, %c1 : tensor<?x?x?xf32>
  %after = tensor.dim %x, %c2 : tensor<?x?x?xf32>
  %both = tensor.concat dim(1) %x, %y : (tensor<?x?x?xf32>, tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  %r = tensor.extract_slice %both[0, 0, 0] [%before, %n, %after] [1, 1, 1] : tensor<?x?x?xf32> to tensor<?x?x?xf32>
  return %r : tensor<?x?x?xf32>
}

func.func @tgt(%x: tensor<?x?x?xf32>, %y: tensor<?x?x?xf32>) -> tensor<?x?x?xf32> {
  return %x : tensor<?x?x?xf32>
}
