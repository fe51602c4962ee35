!view = memref<?xi32, strided<[?], offset: ?>>

// A snapshot: later writes to the buffer do not reach the tensor.
func.func @load(%m: !view) -> tensor<?xi32> attributes {sliceproof.defines = "acme.load"} {
  %lent = bufferization.to_tensor %m : !view to tensor<?xi32>
  %copy = bufferization.alloc_tensor() copy(%lent) : tensor<?xi32>
  return %copy : tensor<?xi32>
}

func.func @store(%t: tensor<?xi32>, %m: !view) attributes {sliceproof.defines = "acme.store"} {
  bufferization.materialize_in_destination %t in writable %m : (tensor<?xi32>, !view) -> ()
  return
}
