// expect: refuted
// A generic that writes only the diagonal loses the other elements. Upstream may regard such a generic as misuse.
// passes: --one-shot-bufferize=bufferize-function-boundaries
// target: output of mlir-opt; wrong in 16, 19, 22
// witness: [[[1, 2], [3, 4]], [7, 8]] gives ret0=[[7,2],[3,8]] ret1=[[1,2],[3,4]]; the target gives ret0=[[7,1431655765],[1431655765,8]] ret1=[[1,2],[3,4]]
// report: https://github.com/llvm/llvm-project/issues/94180
func.func @f(%t: tensor<2x2xi32>, %d: tensor<2xi32>) -> (tensor<2x2xi32>, tensor<2x2xi32>) {
  %w = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]} ins(%d : tensor<2xi32>) outs(%t : tensor<2x2xi32>) {
  ^bb0(%x: i32, %unused: i32):
    linalg.yield %x : i32
  } -> tensor<2x2xi32>
  return %w, %t : tensor<2x2xi32>, tensor<2x2xi32>
}
