// The consumer accumulates into its init, which the producer now overwrites: x = [[1]], out = [[5]] gives [[6]] in @src and [[2]] in @tgt.
#id = affine_map<(i, j) -> (i, j)>

func.func @src(%x: tensor<?x?xi32>, %out: tensor<?x?xi32>) -> tensor<?x?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %out, %c0 : tensor<?x?xi32>
  %n = tensor.dim %out, %c1 : tensor<?x?xi32>
  %e = tensor.empty(%m, %n) : tensor<?x?xi32>
  %p = linalg.copy ins(%x : tensor<?x?xi32>) outs(%e : tensor<?x?xi32>) -> tensor<?x?xi32>
  %r = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel", "parallel"]}
      ins(%p : tensor<?x?xi32>) outs(%out : tensor<?x?xi32>) {
  ^bb0(%in: i32, %old: i32):
    %y = arith.addi %in, %old : i32
    linalg.yield %y : i32
  } -> tensor<?x?xi32>
  return %r : tensor<?x?xi32>
}

func.func @tgt(%x: tensor<?x?xi32>, %out: tensor<?x?xi32>) -> tensor<?x?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %out, %c0 : tensor<?x?xi32>
  %n = tensor.dim %out, %c1 : tensor<?x?xi32>
  %e = tensor.empty(%m, %n) : tensor<?x?xi32>
  %p = linalg.copy ins(%x : tensor<?x?xi32>) outs(%out : tensor<?x?xi32>) -> tensor<?x?xi32>
  %r = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel", "parallel"]}
      ins(%e : tensor<?x?xi32>) outs(%p : tensor<?x?xi32>) {
  ^bb0(%in: i32, %old: i32):
    %y = arith.addi %old, %old : i32
    linalg.yield %y : i32
  } -> tensor<?x?xi32>
  return %r : tensor<?x?xi32>
}
