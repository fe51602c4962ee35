// The offset is computed under a branch, and moves up to where the slice is needed. There it runs on more inputs.

func.func @src(%x: f32, %d: tensor<4xf32>, %a: index, %b: index, %c: i1) -> tensor<4xf32>
    attributes {sliceproof.any_rank} {
  %c0 = arith.constant 0 : index
  %nonzero = arith.cmpi ne, %b, %c0 : index
  cf.assert %nonzero, "moved_ops_cannot_trap"
  %e = tensor.empty() : tensor<1xf32>
  %t = linalg.fill ins(%x : f32) outs(%e : tensor<1xf32>) -> tensor<1xf32>
  %r = scf.if %c -> tensor<4xf32> {
    %q = arith.divui %a, %b : index
    %o = affine.apply affine_map<(q) -> (q mod 4)>(%q)
    %u = tensor.insert_slice %t into %d[%o] [1] [1] : tensor<1xf32> into tensor<4xf32>
    scf.yield %u : tensor<4xf32>
  } else {
    scf.yield %d : tensor<4xf32>
  }
  return %r : tensor<4xf32>
}

func.func @tgt(%x: f32, %d: tensor<4xf32>, %a: index, %b: index, %c: i1) -> tensor<4xf32> {
  %q = arith.divui %a, %b : index
  %o = affine.apply affine_map<(q) -> (q mod 4)>(%q)
  %e = tensor.extract_slice %d[%o] [1] [1] : tensor<4xf32> to tensor<1xf32>
  %t = linalg.fill ins(%x : f32) outs(%e : tensor<1xf32>) -> tensor<1xf32>
  %r = scf.if %c -> tensor<4xf32> {
    %u = tensor.insert_slice %t into %d[%o] [1] [1] : tensor<1xf32> into tensor<4xf32>
    scf.yield %u : tensor<4xf32>
  } else {
    scf.yield %d : tensor<4xf32>
  }
  return %r : tensor<4xf32>
}
