// The output is a slice that has to move up, and lives in a loan.
func.func @f(%m: memref<8xi32>, %v: i32, %o: index) {
  %d = bufferization.to_tensor %m restrict writable : memref<8xi32> to tensor<8xi32>
  %e = tensor.empty() : tensor<4xi32>
  %t = linalg.fill ins(%v : i32) outs(%e : tensor<4xi32>) -> tensor<4xi32>
  %s = tensor.extract_slice %d[%o] [4] [1] : tensor<8xi32> to tensor<4xi32>
  %u = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%t : tensor<4xi32>) outs(%s : tensor<4xi32>) {
  ^bb0(%in: i32, %old: i32):
    %sum = arith.addi %in, %in : i32
    linalg.yield %sum : i32
  } -> tensor<4xi32>
  %w = tensor.insert_slice %u into %d[%o] [4] [1] : tensor<4xi32> into tensor<8xi32>
  bufferization.materialize_in_destination %w in writable %m : (tensor<8xi32>, memref<8xi32>) -> ()
  return
}
