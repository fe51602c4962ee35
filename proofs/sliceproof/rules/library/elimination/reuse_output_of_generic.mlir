// The Linalg variant on an op that need not qualify. Each flag rules out one way in which it could fail to.
#all = affine_map<(i, j) -> (i, j)>
#diagonal = affine_map<(i) -> (i, i)>

func.func @src(%x: i32, %out: tensor<2x2xi32>, %m: memref<2x2xi32>, %unread: i1, %everywhere: i1, %only_source: i1) -> i32 {
  cf.assert %unread, "output_is_unread"
  cf.assert %everywhere, "output_is_fully_written"
  cf.assert %only_source, "input_has_no_other_source"
  %lent = bufferization.to_tensor %m restrict writable : memref<2x2xi32> to tensor<2x2xi32>
  %e = tensor.empty() : tensor<2x2xi32>
  %filled = linalg.fill ins(%x : i32) outs(%e : tensor<2x2xi32>) -> tensor<2x2xi32>
  %t = arith.select %only_source, %filled, %lent : tensor<2x2xi32>
  %r = scf.if %everywhere -> tensor<2x2xi32> {
    %u = linalg.generic {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
        ins(%t : tensor<2x2xi32>) outs(%out : tensor<2x2xi32>) {
    ^bb0(%in: i32, %old: i32):
      %addend = arith.select %unread, %in, %old : i32
      %sum = arith.addi %in, %addend : i32
      linalg.yield %sum : i32
    } -> tensor<2x2xi32>
    scf.yield %u : tensor<2x2xi32>
  } else {
    %u = linalg.generic {indexing_maps = [#diagonal, #diagonal], iterator_types = ["parallel"]}
        ins(%t : tensor<2x2xi32>) outs(%out : tensor<2x2xi32>) {
    ^bb0(%in: i32, %old: i32):
      linalg.yield %in : i32
    } -> tensor<2x2xi32>
    scf.yield %u : tensor<2x2xi32>
  }
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %corner = tensor.extract %r[%c0, %c1] : tensor<2x2xi32>
  return %corner : i32
}

func.func @tgt(%x: i32, %out: tensor<2x2xi32>, %m: memref<2x2xi32>, %unread: i1, %everywhere: i1, %only_source: i1) -> i32 {
  %lent = bufferization.to_tensor %m restrict writable : memref<2x2xi32> to tensor<2x2xi32>
  %filled = linalg.fill ins(%x : i32) outs(%out : tensor<2x2xi32>) -> tensor<2x2xi32>
  %t = arith.select %only_source, %filled, %lent : tensor<2x2xi32>
  %r = scf.if %everywhere -> tensor<2x2xi32> {
    %u = linalg.generic {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
        ins(%t : tensor<2x2xi32>) outs(%t : tensor<2x2xi32>) {
    ^bb0(%in: i32, %old: i32):
      %addend = arith.select %unread, %in, %old : i32
      %sum = arith.addi %in, %addend : i32
      linalg.yield %sum : i32
    } -> tensor<2x2xi32>
    scf.yield %u : tensor<2x2xi32>
  } else {
    %u = linalg.generic {indexing_maps = [#diagonal, #diagonal], iterator_types = ["parallel"]}
        ins(%t : tensor<2x2xi32>) outs(%t : tensor<2x2xi32>) {
    ^bb0(%in: i32, %old: i32):
      linalg.yield %in : i32
    } -> tensor<2x2xi32>
    scf.yield %u : tensor<2x2xi32>
  }
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %corner = tensor.extract %r[%c0, %c1] : tensor<2x2xi32>
  return %corner : i32
}
