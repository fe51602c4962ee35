// The second offset is not scaled by the first stride: t = [7, 8, 9], o1 = 0, n1 = 2, s1 = 2, o2 = 1, n2 = 1, s2 = 1 gives [9] in @src and [8] in @tgt.

func.func @src(%t: tensor<?xi32>, %o1: index, %n1: index, %s1: index, %o2: index, %n2: index, %s2: index) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %some = arith.cmpi sgt, %n2, %c0 : index
  cf.assert %some, "n2 > 0"
  %u = tensor.extract_slice %t[%o1] [%n1] [%s1] : tensor<?xi32> to tensor<?xi32>
  %r = tensor.extract_slice %u[%o2] [%n2] [%s2] : tensor<?xi32> to tensor<?xi32>
  return %r : tensor<?xi32>
}

func.func @tgt(%t: tensor<?xi32>, %o1: index, %n1: index, %s1: index, %o2: index, %n2: index, %s2: index) -> tensor<?xi32> {
  %o = arith.addi %o1, %o2 : index
  %s = arith.muli %s1, %s2 : index
  %r = tensor.extract_slice %t[%o] [%n2] [%s] : tensor<?xi32> to tensor<?xi32>
  return %r : tensor<?xi32>
}
