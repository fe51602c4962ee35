// The slice of a concatenation that has the shape of the first operand, and starts at 0, is that operand.
func.func @src(%a: tensor<?x?x?xf32> {sliceproof.single = [1]}, %b: tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
    attributes {sliceproof.any_rank} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %before = tensor.dim %a, %c0 : tensor<?x?x?xf32>
  %n = tensor.dim %a, %c1 : tensor<?x?x?xf32>
  %after = tensor.dim %a, %c2 : tensor<?x?x?xf32>
  %both = tensor.concat dim(1) %a, %b : (tensor<?x?x?xf32>, tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  %r = tensor.extract_slice %both[0, 0, 0] [%before, %n, %after] [1, 1, 1] : tensor<?x?x?xf32> to tensor<?x?x?xf32>
  return %r : tensor<?x?x?xf32>
}

func.func @tgt(%a: tensor<?x?x?xf32>, %b: tensor<?x?x?xf32>) -> tensor<?x?x?xf32> {
  return %a : tensor<?x?x?xf32>
}
