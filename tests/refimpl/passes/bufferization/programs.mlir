// Each part is bufferized and checked. Its first comment gives the allocations and copies that are left.

// 0 allocations, 0 copies
func.func @fill_slice(%t: tensor<8xi32>, %x: i32, %o: index, %step: index) -> tensor<8xi32> {
  %e = tensor.empty() : tensor<2xi32>
  %w = linalg.fill ins(%x : i32) outs(%e : tensor<2xi32>) -> tensor<2xi32>
  %r = tensor.insert_slice %w into %t[%o] [2] [%step] : tensor<2xi32> into tensor<8xi32>
  return %r : tensor<8xi32>
}

// -----
// 0 allocations, 0 copies
func.func @materialize_in_itself(%t: tensor<4xi32>) -> (tensor<4xi32>, tensor<4xi32>) {
  %r = bufferization.materialize_in_destination %t in %t : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return %r, %t : tensor<4xi32>, tensor<4xi32>
}

// -----
// 0 allocations, 0 copies
func.func @fill_buffer(%m: memref<4xi32>, %x: i32) {
  %e = tensor.empty() : tensor<4xi32>
  %w = linalg.fill ins(%x : i32) outs(%e : tensor<4xi32>) -> tensor<4xi32>
  bufferization.materialize_in_destination %w in restrict writable %m : (tensor<4xi32>, memref<4xi32>) -> ()
  return
}

// -----
// 1 allocations, 2 copies
func.func @reverse_buffer(%m: memref<4xi32>) {
  %t = bufferization.to_tensor %m restrict : memref<4xi32> to tensor<4xi32>
  %s = tensor.extract_slice %t[3] [4] [-1] : tensor<4xi32> to tensor<4xi32>
  bufferization.materialize_in_destination %s in writable %m : (tensor<4xi32>, memref<4xi32>) -> ()
  return
}

// -----
// 1 allocations, 2 copies
func.func @reverse_tensor(%t: tensor<4xi32>) -> tensor<4xi32> {
  %s = tensor.extract_slice %t[2] [3] [-1] : tensor<4xi32> to tensor<3xi32>
  %r = tensor.insert_slice %s into %t[0] [3] [1] : tensor<3xi32> into tensor<4xi32>
  return %r : tensor<4xi32>
}

// -----
// 1 allocations, 1 copies
// The slice may be out of bounds when it is not read, so the write takes the copy.
func.func @slice_read_on_one_path(%t: tensor<4xi32>, %x: i32, %o: index, %i: index, %c: i1) -> (tensor<4xi32>, i32) {
  %s = tensor.extract_slice %t[%o] [2] [1] : tensor<4xi32> to tensor<2xi32>
  %w = tensor.insert %x into %t[%i] : tensor<4xi32>
  %y = scf.if %c -> i32 {
    %old = tensor.extract %s[%i] : tensor<2xi32>
    scf.yield %old : i32
  } else {
    scf.yield %x : i32
  }
  return %w, %y : tensor<4xi32>, i32
}

// -----
// 1 allocations, 1 copies
func.func @diagonal(%t: tensor<2x2xi32>, %x: tensor<2xi32>) -> (tensor<2x2xi32>, tensor<2x2xi32>) {
  %w = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<2xi32>) outs(%t : tensor<2x2xi32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %in : i32
  } -> tensor<2x2xi32>
  return %t, %w : tensor<2x2xi32>, tensor<2x2xi32>
}

// -----
// 2 allocations, 1 copies
func.func @transfers(%t: tensor<3xi32>, %x: i32, %mask: vector<3xi1>, %i: index) -> (tensor<3xi32>, tensor<3xi32>, tensor<3xi32>) {
  %c0 = arith.constant 0 : index
  %v = vector.transfer_read %t[%i], %x : tensor<3xi32>, vector<3xi32>
  %some = vector.transfer_write %v, %t[%c0], %mask : vector<3xi32>, tensor<3xi32>
  %all = vector.transfer_write %v, %t[%c0] : vector<3xi32>, tensor<3xi32>
  return %t, %some, %all : tensor<3xi32>, tensor<3xi32>, tensor<3xi32>
}

// -----
// 1 allocations, 2 copies
func.func @threads_read_each_others_elements(%t: tensor<2xi32>) -> tensor<2xi32> {
  %r = scf.forall (%i) in (2) shared_outs(%o = %t) -> tensor<2xi32> {
    %j = affine.apply affine_map<(i) -> (1 - i)>(%i)
    %s = tensor.extract_slice %o[%j] [1] [1] : tensor<2xi32> to tensor<1xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %s into %o[%i] [1] [1] : tensor<1xi32> into tensor<2xi32>
    }
  }
  return %r : tensor<2xi32>
}

// -----
// 1 allocations, 1 copies
func.func @loop_on_constant(%x: i32, %n: index) -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k = arith.constant dense<[1, 2]> : tensor<2xi32>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %k) -> tensor<2xi32> {
    %w = tensor.insert %x into %a[%i] : tensor<2xi32>
    scf.yield %w : tensor<2xi32>
  }
  return %r : tensor<2xi32>
}

// -----
// 1 allocations, 0 copies
func.func @splat_of_negative_size(%x: i32, %n: index, %t: tensor<?xi32>, %c: i1) -> tensor<?xi32> {
  %s = tensor.splat %x[%n] : tensor<?xi32>
  %r = arith.select %c, %s, %t : tensor<?xi32>
  return %r : tensor<?xi32>
}

// -----
// 1 allocations, 1 copies
// The body would divide by zero at the source's position.
func.func @pad_with_partial_body(%t: tensor<1xindex>, %n: index) -> tensor<3xindex> {
  %r = tensor.pad %t low[0] high[2] {
  ^bb0(%i: index):
    %q = arith.divsi %n, %i : index
    tensor.yield %q : index
  } : tensor<1xindex> to tensor<3xindex>
  return %r : tensor<3xindex>
}

// -----
// 3 allocations, 2 copies
func.func @producers(%t: tensor<?xi32>, %x: i32, %n: index) -> tensor<?xi32> {
  %pair = tensor.from_elements %x, %x : tensor<2xi32>
  %reversed = tensor.generate %n {
  ^bb0(%i: index):
    %j = arith.subi %n, %i : index
    %element = tensor.extract %t[%j] : tensor<?xi32>
    tensor.yield %element : i32
  } : tensor<?xi32>
  %r = tensor.concat dim(0) %pair, %reversed : (tensor<2xi32>, tensor<?xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}

// -----
// 2 allocations, 2 copies
func.func @reshapes(%t: tensor<2x2xi32>) -> (tensor<4xi32>, tensor<2x1xi32>) {
  %flat = tensor.collapse_shape %t [[0, 1]] : tensor<2x2xi32> into tensor<4xi32>
  %odd = tensor.extract_slice %flat[1] [2] [2] : tensor<4xi32> to tensor<2xi32>
  %row = tensor.expand_shape %odd [[0, 1]] output_shape [1, 2] : tensor<2xi32> into tensor<1x2xi32>
  %sizes = arith.constant dense<[2, 1]> : tensor<2xi32>
  %column = tensor.reshape %row(%sizes) : (tensor<1x2xi32>, tensor<2xi32>) -> tensor<2x1xi32>
  return %flat, %column : tensor<4xi32>, tensor<2x1xi32>
}

// -----
// 1 allocations, 1 copies
func.func private @observe(tensor<2xi32>)
func.func @declaration(%t: tensor<2xi32>) -> tensor<2xi32> {
  func.call @observe(%t) : (tensor<2xi32>) -> ()
  return %t : tensor<2xi32>
}

// -----
// 1 allocations, 1 copies
func.func @unknown_op(%x: i32, %i: index) -> tensor<2xi32> {
  %t = "my.source"() : () -> tensor<2xi32>
  %w = tensor.insert %x into %t[%i] : tensor<2xi32>
  "my.sink"(%w, %t) : (tensor<2xi32>, tensor<2xi32>) -> ()
  return %w : tensor<2xi32>
}

// -----
// 0 allocations, 0 copies
func.func @rank_reduction_with_constant_size(%t: tensor<1x3x1xi32>) -> tensor<1x?xi32> {
  %c2 = arith.constant 2 : index
  %s = tensor.extract_slice %t[0, 0, 0] [1, %c2, 1] [1, 1, 1] : tensor<1x3x1xi32> to tensor<1x?xi32>
  return %s : tensor<1x?xi32>
}

// -----
// 0 allocations, 0 copies
func.func private @look(tensor<2xi32> {bufferization.access = "read"})
func.func @declaration_that_only_reads(%t: tensor<2xi32>) -> tensor<2xi32> {
  func.call @look(%t) : (tensor<2xi32>) -> ()
  return %t : tensor<2xi32>
}

// -----
// 1 allocations, 1 copies
func.func @concat_of_empty_part(%t: tensor<3xi32>, %none: tensor<?xi32>) -> tensor<3xi32> {
  %r = tensor.concat dim(0) %t, %none : (tensor<3xi32>, tensor<?xi32>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}

// -----
// 1 allocations, 0 copies
func.func @select_on_undef(%t: tensor<2xi32>, %u: tensor<2xi32>, %flag: tensor<i1>) -> tensor<2xi32> {
  %c = tensor.extract %flag[] : tensor<i1>
  %r = arith.select %c, %t, %u : tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----
// 1 allocations, 1 copies
func.func @empty_dimension(%t: tensor<2x0xi32>, %step: index) -> tensor<2x0xi32> {
  %e = bufferization.alloc_tensor() : tensor<2x0xi32>
  %r = tensor.insert_slice %t into %e[0, %step] [2, 0] [%step, 1] : tensor<2x0xi32> into tensor<2x0xi32>
  return %r : tensor<2x0xi32>
}

// -----
// 1 allocations, 1 copies
func.func @output_without_insertions(%m: memref<2xi32>) -> tensor<2xi32> {
  %t = bufferization.to_tensor %m restrict : memref<2xi32> to tensor<2xi32>
  %r = scf.forall (%i) in (2) shared_outs(%o = %t) -> tensor<2xi32> {
    scf.forall.in_parallel {}
  }
  return %r : tensor<2xi32>
}

// -----
// 0 allocations, 0 copies
func.func @unit_dimensions_with_one_stride(%m: memref<2x1x1xi32>) -> tensor<1x1xi32> {
  %t = bufferization.to_tensor %m restrict : memref<2x1x1xi32> to tensor<2x1x1xi32>
  %s = tensor.extract_slice %t[1, 0, 0] [1, 1, 1] [1, -2, 1] : tensor<2x1x1xi32> to tensor<1x1xi32>
  return %s : tensor<1x1xi32>
}

// -----
// 1 allocations, 3 copies
func.func @two_outputs_from_one_tensor(%t: tensor<2xi32>, %x: tensor<1xi32>, %y: tensor<1xi32>) -> (tensor<2xi32>, tensor<2xi32>) {
  %r:2 = scf.forall (%i) in (2) shared_outs(%a = %t, %b = %t) -> (tensor<2xi32>, tensor<2xi32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %x into %a[%i] [1] [1] : tensor<1xi32> into tensor<2xi32>
      tensor.parallel_insert_slice %y into %b[%i] [1] [1] : tensor<1xi32> into tensor<2xi32>
    }
  }
  return %r#0, %r#1 : tensor<2xi32>, tensor<2xi32>
}

// -----
// 1 allocations, 2 copies
func.func @shift_in_a_callee(%m: memref<4xi32>) {
  %t = bufferization.to_tensor %m restrict : memref<4xi32> to tensor<4xi32>
  %s = tensor.extract_slice %t[0] [3] [1] : tensor<4xi32> to tensor<3xi32>
  call @store(%s, %m) : (tensor<3xi32>, memref<4xi32>) -> ()
  return
}
func.func private @store(%t: tensor<3xi32>, %m: memref<4xi32>) {
  %s = memref.subview %m[1] [3] [1] : memref<4xi32> to memref<3xi32, strided<[1], offset: 1>>
  bufferization.materialize_in_destination %t in writable %s : (tensor<3xi32>, memref<3xi32, strided<[1], offset: 1>>) -> ()
  return
}

// -----
// 1 allocations, 2 copies
func.func @shift_of_what_a_callee_lends(%m: memref<4xi32>) {
  %t = call @load(%m) : (memref<4xi32>) -> tensor<3xi32>
  %s = memref.subview %m[1] [3] [1] : memref<4xi32> to memref<3xi32, strided<[1], offset: 1>>
  bufferization.materialize_in_destination %t in writable %s : (tensor<3xi32>, memref<3xi32, strided<[1], offset: 1>>) -> ()
  return
}
func.func private @load(%m: memref<4xi32>) -> tensor<3xi32> {
  %t = bufferization.to_tensor %m : memref<4xi32> to tensor<4xi32>
  %s = tensor.extract_slice %t[0] [3] [1] : tensor<4xi32> to tensor<3xi32>
  return %s : tensor<3xi32>
}

// -----
// 1 allocations, 2 copies
func.func @shift_between_two_loans(%m: memref<4xi32>) -> tensor<4xi32> {
  %t = bufferization.to_tensor %m : memref<4xi32> to tensor<4xi32>
  %w = bufferization.to_tensor %m restrict writable : memref<4xi32> to tensor<4xi32>
  %s = tensor.extract_slice %t[0] [3] [1] : tensor<4xi32> to tensor<3xi32>
  %r = tensor.insert_slice %s into %w[1] [3] [1] : tensor<3xi32> into tensor<4xi32>
  return %r : tensor<4xi32>
}

// -----
// 1 allocations, 2 copies
func.func @shift_between_two_runs_of_one_loan(%m: memref<4xi32>) -> tensor<4xi32> {
  %t = call @lend(%m) : (memref<4xi32>) -> tensor<4xi32>
  %w = call @lend(%m) : (memref<4xi32>) -> tensor<4xi32>
  %s = tensor.extract_slice %t[0] [3] [1] : tensor<4xi32> to tensor<3xi32>
  %r = tensor.insert_slice %s into %w[1] [3] [1] : tensor<3xi32> into tensor<4xi32>
  return %r : tensor<4xi32>
}
func.func private @lend(%m: memref<4xi32>) -> tensor<4xi32> {
  %t = bufferization.to_tensor %m restrict writable : memref<4xi32> to tensor<4xi32>
  return %t : tensor<4xi32>
}

// -----
// 1 allocations, 2 copies
func.func @copy_of_what_threads_made(%t: tensor<2xi32>, %x: tensor<1xi32>, %n: index, %c: i1) -> (tensor<2xi32>, tensor<2xi32>) {
  %a = scf.forall (%i) in (2) shared_outs(%o = %t) -> tensor<2xi32> {
    scf.forall.in_parallel {}
  }
  %b = scf.forall (%i) in (%n) shared_outs(%o = %a) -> tensor<2xi32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %x into %o[%i] [1] [1] : tensor<1xi32> into tensor<2xi32>
    }
  }
  cf.assert %c, "stop"
  return %a, %b : tensor<2xi32>, tensor<2xi32>
}
