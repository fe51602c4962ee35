// The load would see the fill.
func.func @f(%m: memref<4xi32>, %v: i32, %o: index) -> tensor<4xi32> {
  %d = bufferization.to_tensor %m restrict writable : memref<4xi32> to tensor<4xi32>
  %e = tensor.empty() : tensor<4xi32>
  %t = linalg.fill ins(%v : i32) outs(%e : tensor<4xi32>) -> tensor<4xi32>
  %seen = memref.load %m[%o] : memref<4xi32>
  "test.print"(%seen) : (i32) -> ()
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%t : tensor<4xi32>) outs(%d : tensor<4xi32>) {
  ^bb0(%in: i32, %old: i32):
    %sum = arith.addi %in, %in : i32
    linalg.yield %sum : i32
  } -> tensor<4xi32>
  return %r : tensor<4xi32>
}
