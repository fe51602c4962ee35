// When the anchor may be skipped, it no longer vouches for the slice. The pass must know by itself all that the
// anchor would have checked.

func.func private @produce(f32, tensor<?xf32>) -> tensor<?xf32> attributes {sliceproof.returns_init_shape}

func.func @src(%x: f32, %a: tensor<?xf32>, %o: index, %n: index, %loaded: tensor<index>, %c: i1) -> (tensor<?xf32>, tensor<?xf32>)
    attributes {sliceproof.any_rank} {
  %d = tensor.cast %a : tensor<?xf32> to tensor<8xf32>
  %i = tensor.extract %loaded[] : tensor<index>
  %zero_or_undef = arith.subi %i, %i : index
  %offset = arith.addi %o, %zero_or_undef : index
  %e = tensor.empty(%n) : tensor<?xf32>
  %t = func.call @produce(%x, %e) : (f32, tensor<?xf32>) -> tensor<?xf32>
  %r = scf.if %c -> tensor<?xf32> {
    %two = tensor.cast %t : tensor<?xf32> to tensor<2xf32>
    %u = tensor.insert_slice %two into %d[%offset] [2] [1] : tensor<2xf32> into tensor<8xf32>
    %v = tensor.cast %u : tensor<8xf32> to tensor<?xf32>
    scf.yield %v : tensor<?xf32>
  } else {
    scf.yield %a : tensor<?xf32>
  }

  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c6 = arith.constant 6 : index
  %c8 = arith.constant 8 : index
  %size = tensor.dim %a, %c0 : tensor<?xf32>
  %agree = arith.cmpi eq, %n, %c2 : index
  %valid = arith.cmpi eq, %size, %c8 : index
  %fits = arith.cmpi ule, %o, %c6 : index
  %defined = arith.cmpi eq, %i, %i : index
  cf.assert %agree, "sizes_agree"
  cf.assert %valid, "destination_is_valid"
  cf.assert %fits, "slice_is_in_bounds"
  cf.assert %defined, "slice_operands_are_defined"

  return %t, %r : tensor<?xf32>, tensor<?xf32>
}

func.func @tgt(%x: f32, %a: tensor<?xf32>, %o: index, %n: index, %loaded: tensor<index>, %c: i1) -> (tensor<?xf32>, tensor<?xf32>) {
  %d = tensor.cast %a : tensor<?xf32> to tensor<8xf32>
  %i = tensor.extract %loaded[] : tensor<index>
  %zero_or_undef = arith.subi %i, %i : index
  %offset = arith.addi %o, %zero_or_undef : index
  %slice = tensor.extract_slice %d[%offset] [2] [1] : tensor<8xf32> to tensor<2xf32>
  %e = tensor.cast %slice : tensor<2xf32> to tensor<?xf32>
  %t = func.call @produce(%x, %e) : (f32, tensor<?xf32>) -> tensor<?xf32>
  %r = scf.if %c -> tensor<?xf32> {
    %two = tensor.cast %t : tensor<?xf32> to tensor<2xf32>
    %u = tensor.insert_slice %two into %d[%offset] [2] [1] : tensor<2xf32> into tensor<8xf32>
    %v = tensor.cast %u : tensor<8xf32> to tensor<?xf32>
    scf.yield %v : tensor<?xf32>
  } else {
    scf.yield %a : tensor<?xf32>
  }
  return %t, %r : tensor<?xf32>, tensor<?xf32>
}
