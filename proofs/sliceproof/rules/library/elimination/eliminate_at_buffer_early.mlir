// With the elimination, the producer writes the buffer before the anchor does. Each flag rules out one way of
// noticing that.

func.func private @produce(f32, tensor<?xf32>) -> tensor<?xf32> attributes {sliceproof.returns_init_shape}

func.func @src(%x: f32, %m: memref<?xf32>, %maybe_m: memref<?xf32>, %stores: i1, %no_load: i1, %no_other_loan: i1) -> (f32, f32)
    attributes {sliceproof.any_rank} {
  %c0 = arith.constant 0 : index
  %n = memref.dim %m, %c0 : memref<?xf32>
  %old = bufferization.to_tensor %m : memref<?xf32> to tensor<?xf32>
  %e = tensor.empty(%n) : tensor<?xf32>
  %t = func.call @produce(%x, %e) : (f32, tensor<?xf32>) -> tensor<?xf32>
  %loaded = scf.if %no_load -> f32 {
    scf.yield %x : f32
  } else {
    %v = memref.load %maybe_m[%c0] : memref<?xf32>
    scf.yield %v : f32
  }
  %extracted = scf.if %no_other_loan -> f32 {
    scf.yield %x : f32
  } else {
    %v = tensor.extract %old[%c0] : tensor<?xf32>
    scf.yield %v : f32
  }
  scf.if %stores {
    bufferization.materialize_in_destination %t in restrict writable %m : (tensor<?xf32>, memref<?xf32>) -> ()
  }

  cf.assert %stores, "anchor_overwrites_early_writes"
  cf.assert %no_load, "buffer_is_untouched_until_anchor"
  cf.assert %no_other_loan, "buffer_has_no_other_loan"

  return %loaded, %extracted : f32, f32
}

func.func @tgt(%x: f32, %m: memref<?xf32>, %maybe_m: memref<?xf32>, %stores: i1, %no_load: i1, %no_other_loan: i1) -> (f32, f32) {
  %c0 = arith.constant 0 : index
  %n = memref.dim %m, %c0 : memref<?xf32>
  %old = bufferization.to_tensor %m : memref<?xf32> to tensor<?xf32>
  %e = bufferization.to_tensor %m restrict writable : memref<?xf32> to tensor<?xf32>
  %t = func.call @produce(%x, %e) : (f32, tensor<?xf32>) -> tensor<?xf32>
  %loaded = scf.if %no_load -> f32 {
    scf.yield %x : f32
  } else {
    %v = memref.load %maybe_m[%c0] : memref<?xf32>
    scf.yield %v : f32
  }
  %extracted = scf.if %no_other_loan -> f32 {
    scf.yield %x : f32
  } else {
    %v = tensor.extract %old[%c0] : tensor<?xf32>
    scf.yield %v : f32
  }
  scf.if %stores {
    bufferization.materialize_in_destination %t in writable %m : (tensor<?xf32>, memref<?xf32>) -> ()
  }
  return %loaded, %extracted : f32, f32
}
