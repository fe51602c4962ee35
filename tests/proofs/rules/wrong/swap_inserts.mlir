// A negative stride passes the bound while the slices overlap: a = [1, 2], b = [3], t = [7, 8], oa = 1, sa = -1, ob = 0, sb = 1 gives [3, 1] in @src and [2, 1] in @tgt.

func.func @src(%a: tensor<?xi32>, %b: tensor<?xi32>, %t: tensor<?xi32>, %oa: index, %sa: index, %ob: index, %sb: index) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %na = tensor.dim %a, %c0 : tensor<?xi32>
  %nb = tensor.dim %b, %c0 : tensor<?xi32>
  %span = arith.muli %na, %sa : index
  %end = arith.addi %oa, %span : index
  %before = arith.cmpi sle, %end, %ob : index
  cf.assert %before, "oa + na * sa <= ob"
  %sb_up = arith.cmpi sgt, %sb, %c0 : index
  cf.assert %sb_up, "sb > 0"
  %w = tensor.insert_slice %a into %t[%oa] [%na] [%sa] : tensor<?xi32> into tensor<?xi32>
  %r = tensor.insert_slice %b into %w[%ob] [%nb] [%sb] : tensor<?xi32> into tensor<?xi32>
  return %r : tensor<?xi32>
}

func.func @tgt(%a: tensor<?xi32>, %b: tensor<?xi32>, %t: tensor<?xi32>, %oa: index, %sa: index, %ob: index, %sb: index) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %na = tensor.dim %a, %c0 : tensor<?xi32>
  %nb = tensor.dim %b, %c0 : tensor<?xi32>
  %w = tensor.insert_slice %b into %t[%ob] [%nb] [%sb] : tensor<?xi32> into tensor<?xi32>
  %r = tensor.insert_slice %a into %w[%oa] [%na] [%sa] : tensor<?xi32> into tensor<?xi32>
  return %r : tensor<?xi32>
}
