// expect: refuted
// The input is one of two overlapping slices and the output is the other; the generic still runs in place. Pure tensor
// IR, unit strides, default options.
// passes: --one-shot-bufferize=bufferize-function-boundaries
// target: output of mlir-opt; wrong in 19, 22
// witness: [[1, 2, 3], [10, 20], 0] gives ret0=[11,22]; the target gives ret0=[11,31]
func.func @f(%t: tensor<3xi32>, %k: tensor<2xi32>, %c: i1) -> tensor<2xi32> {
  %hi = tensor.extract_slice %t[1] [2] [1] : tensor<3xi32> to tensor<2xi32>
  %lo = tensor.extract_slice %t[0] [2] [1] : tensor<3xi32> to tensor<2xi32>
  %x = arith.select %c, %hi, %lo : tensor<2xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%k, %x : tensor<2xi32>, tensor<2xi32>) outs(%hi : tensor<2xi32>) {
  ^bb0(%p: i32, %q: i32, %unused: i32):
    %pq = arith.addi %p, %q : i32
    linalg.yield %pq : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
