// One output serves all three ops.
func.func @f(%d: tensor<?xi32>, %x: tensor<?xi32>, %v: i32, %n: index) -> tensor<?xi32> {
  %e = tensor.empty(%n) : tensor<?xi32>
  %t = linalg.fill ins(%v : i32) outs(%e : tensor<?xi32>) -> tensor<?xi32>
  %f = tensor.empty(%n) : tensor<?xi32>
  %u = linalg.add ins(%x, %t : tensor<?xi32>, tensor<?xi32>) outs(%f : tensor<?xi32>) -> tensor<?xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%u : tensor<?xi32>) outs(%d : tensor<?xi32>) {
  ^bb0(%in: i32, %old: i32):
    %sum = arith.addi %in, %in : i32
    linalg.yield %sum : i32
  } -> tensor<?xi32>
  return %r : tensor<?xi32>
}
