func.func @src(%a: tensor<?x8xf32>, %d: tensor<?xf32>, %o: index, %n: index) -> tensor<?xf32> {
  %u = linalg.unpack %a inner_dims_pos = [0] inner_tiles = [8] into %d : tensor<?x8xf32> -> tensor<?xf32>
  %r = tensor.extract_slice %u[%o] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @tgt(%a: tensor<?x8xf32>, %d: tensor<?xf32>, %o: index, %n: index) -> tensor<?xf32> {
  %c8 = arith.constant 8 : index
  %p = arith.divui %o, %c8 : index
  %m = arith.divui %n, %c8 : index
  %s = tensor.extract_slice %a[%p, 0] [%m, 8] [1, 1] : tensor<?x8xf32> to tensor<?x8xf32>
  %r = tensor.collapse_shape %s [[0, 1]] : tensor<?x8xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}
