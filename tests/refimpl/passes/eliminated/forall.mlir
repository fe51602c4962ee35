// Both the tile and the loop's output are computed in place.
func.func @f(%d: tensor<8xi32>, %v: i32) -> tensor<8xi32> {
  %out = tensor.empty() : tensor<4xi32>
  %r = scf.forall (%i) = (0) to (4) step (2) shared_outs(%s = %out) -> tensor<4xi32> {
    %e = tensor.empty() : tensor<2xi32>
    %t = linalg.fill ins(%v : i32) outs(%e : tensor<2xi32>) -> tensor<2xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %t into %s[%i] [2] [1] : tensor<2xi32> into tensor<4xi32>
    }
  }
  %u = tensor.insert_slice %r into %d[4] [4] [1] : tensor<4xi32> into tensor<8xi32>
  return %u : tensor<8xi32>
}
