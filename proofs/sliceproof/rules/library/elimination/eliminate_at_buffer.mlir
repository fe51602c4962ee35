// The producer may work in the buffer that its result is stored in. The new loan takes over `restrict`.

func.func private @produce(f32, tensor<?xf32>) -> tensor<?xf32> attributes {sliceproof.returns_init_shape}

func.func @src(%x: f32, %m: memref<?xf32>, %n: index)
    attributes {sliceproof.any_rank} {
  %e = tensor.empty(%n) : tensor<?xf32>
  %t = func.call @produce(%x, %e) : (f32, tensor<?xf32>) -> tensor<?xf32>
  bufferization.materialize_in_destination %t in restrict writable %m : (tensor<?xf32>, memref<?xf32>) -> ()
  return
}

func.func @tgt(%x: f32, %m: memref<?xf32>, %n: index) {
  %e = bufferization.to_tensor %m restrict writable : memref<?xf32> to tensor<?xf32>
  %t = func.call @produce(%x, %e) : (f32, tensor<?xf32>) -> tensor<?xf32>
  bufferization.materialize_in_destination %t in writable %m : (tensor<?xf32>, memref<?xf32>) -> ()
  return
}
