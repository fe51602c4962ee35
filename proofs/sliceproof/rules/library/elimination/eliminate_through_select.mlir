// A select on an undef condition gives undef elements, but an invalid value if one side lives in a buffer. An assert
// on undef is UB, so asserting `c == c` says that c is defined.

func.func @src(%x: f32, %m: memref<?xf32>, %other: tensor<?xf32>, %condition: tensor<i1>)
    attributes {sliceproof.any_rank} {
  %c0 = arith.constant 0 : index
  %n = memref.dim %m, %c0 : memref<?xf32>
  %c = tensor.extract %condition[] : tensor<i1>
  %e = tensor.empty(%n) : tensor<?xf32>
  %p = linalg.fill ins(%x : f32) outs(%e : tensor<?xf32>) -> tensor<?xf32>
  %t = arith.select %c, %p, %other : tensor<?xf32>
  bufferization.materialize_in_destination %t in restrict writable %m : (tensor<?xf32>, memref<?xf32>) -> ()

  %defined = arith.cmpi eq, %c, %c : i1
  cf.assert %defined, "select_conditions_are_defined"

  return
}

func.func @tgt(%x: f32, %m: memref<?xf32>, %other: tensor<?xf32>, %condition: tensor<i1>) {
  %c0 = arith.constant 0 : index
  %n = memref.dim %m, %c0 : memref<?xf32>
  %c = tensor.extract %condition[] : tensor<i1>
  %e = bufferization.to_tensor %m restrict writable : memref<?xf32> to tensor<?xf32>
  %p = linalg.fill ins(%x : f32) outs(%e : tensor<?xf32>) -> tensor<?xf32>
  %t = arith.select %c, %p, %other : tensor<?xf32>
  bufferization.materialize_in_destination %t in writable %m : (tensor<?xf32>, memref<?xf32>) -> ()
  return
}
