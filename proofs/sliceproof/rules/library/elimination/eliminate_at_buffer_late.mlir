// With the elimination, the producer's result still lives in the buffer after the anchor. Each flag rules out one way
// of noticing that.

func.func @src(%x: f32, %y: f32, %m: memref<?xf32>, %other: tensor<?xf32>, %no_store: i1, %no_insert: i1, %no_return: i1) -> (f32, tensor<?xf32>)
    attributes {sliceproof.any_rank} {
  %c0 = arith.constant 0 : index
  %n = memref.dim %m, %c0 : memref<?xf32>
  %e = tensor.empty(%n) : tensor<?xf32>
  %t = linalg.fill ins(%x : f32) outs(%e : tensor<?xf32>) -> tensor<?xf32>
  bufferization.materialize_in_destination %t in restrict writable %m : (tensor<?xf32>, memref<?xf32>) -> ()
  scf.if %no_store {
  } else {
    memref.store %y, %m[%c0] : memref<?xf32>
  }
  %read = tensor.extract %t[%c0] : tensor<?xf32>
  scf.if %no_insert {
  } else {
    %u = tensor.insert %x into %t[%c0] : tensor<?xf32>
  }
  %returned = arith.select %no_return, %other, %t : tensor<?xf32>

  cf.assert %no_store, "lent_values_survive_until_read"
  cf.assert %no_insert, "lent_values_are_not_written_later"
  cf.assert %no_return, "lent_values_stay_local"

  return %read, %returned : f32, tensor<?xf32>
}

func.func @tgt(%x: f32, %y: f32, %m: memref<?xf32>, %other: tensor<?xf32>, %no_store: i1, %no_insert: i1, %no_return: i1) -> (f32, tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %n = memref.dim %m, %c0 : memref<?xf32>
  %e = bufferization.to_tensor %m restrict writable : memref<?xf32> to tensor<?xf32>
  %t = linalg.fill ins(%x : f32) outs(%e : tensor<?xf32>) -> tensor<?xf32>
  bufferization.materialize_in_destination %t in writable %m : (tensor<?xf32>, memref<?xf32>) -> ()
  scf.if %no_store {
  } else {
    memref.store %y, %m[%c0] : memref<?xf32>
  }
  %read = tensor.extract %t[%c0] : tensor<?xf32>
  scf.if %no_insert {
  } else {
    %u = tensor.insert %x into %t[%c0] : tensor<?xf32>
  }
  %returned = arith.select %no_return, %other, %t : tensor<?xf32>
  return %read, %returned : f32, tensor<?xf32>
}
