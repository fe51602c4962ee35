// expect: proved
// A matmul tiled in three dimensions, against its One-Shot bufferization.
#m = affine_map<(i)[n] -> (8, n - i)>
func.func @mm(%A: tensor<?x?xf32>, %B: tensor<?x?xf32>, %C: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %M = tensor.dim %A, %c0 : tensor<?x?xf32>
  %K = tensor.dim %A, %c1 : tensor<?x?xf32>
  %N = tensor.dim %B, %c1 : tensor<?x?xf32>
  %r = scf.for %i = %c0 to %M step %c8 iter_args(%c = %C) -> tensor<?x?xf32> {
    %r1 = scf.for %j = %c0 to %N step %c8 iter_args(%d = %c) -> tensor<?x?xf32> {
      %r2 = scf.for %k = %c0 to %K step %c8 iter_args(%e = %d) -> tensor<?x?xf32> {
        %m = affine.min #m(%i)[%M]
        %n = affine.min #m(%j)[%N]
        %l = affine.min #m(%k)[%K]
        %a = tensor.extract_slice %A[%i, %k] [%m, %l] [1, 1] : tensor<?x?xf32> to tensor<?x?xf32>
        %b = tensor.extract_slice %B[%k, %j] [%l, %n] [1, 1] : tensor<?x?xf32> to tensor<?x?xf32>
        %o = tensor.extract_slice %e[%i, %j] [%m, %n] [1, 1] : tensor<?x?xf32> to tensor<?x?xf32>
        %p = linalg.matmul ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%o : tensor<?x?xf32>) -> tensor<?x?xf32>
        %q = tensor.insert_slice %p into %e[%i, %j] [%m, %n] [1, 1] : tensor<?x?xf32> into tensor<?x?xf32>
        scf.yield %q : tensor<?x?xf32>
      }
      scf.yield %r2 : tensor<?x?xf32>
    }
    scf.yield %r1 : tensor<?x?xf32>
  }
  return %r : tensor<?x?xf32>
}
