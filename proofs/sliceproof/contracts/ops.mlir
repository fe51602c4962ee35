// The instances on which each op is proved monotone in definedness. An op with a meaning and no instance fails `prove`.
//
// Each op in the body of a public function is one instance, and is run with only the ops that lead to its operands.
// Memref arguments of one element type may be the same buffer. Few arguments keep a function's proofs quick.

func.func @integers(%a: i8, %b: i8) {
  arith.addi %a, %b overflow<nsw, nuw> : i8
  arith.subi %a, %b overflow<nsw, nuw> : i8
  arith.muli %a, %b overflow<nsw, nuw> : i8
  arith.shli %a, %b overflow<nsw, nuw> : i8
  arith.divsi %a, %b exact : i8
  arith.divui %a, %b exact : i8
  arith.shrsi %a, %b exact : i8
  arith.shrui %a, %b exact : i8
  arith.andi %a, %b : i8
  arith.ceildivsi %a, %b : i8
  arith.ceildivui %a, %b : i8
  arith.floordivsi %a, %b : i8
  arith.maxsi %a, %b : i8
  arith.maxui %a, %b : i8
  arith.minsi %a, %b : i8
  arith.minui %a, %b : i8
  arith.mulsi_extended %a, %b : i8
  arith.mului_extended %a, %b : i8
  arith.ori %a, %b : i8
  arith.remsi %a, %b : i8
  arith.remui %a, %b : i8
  arith.xori %a, %b : i8
  arith.addui_extended %a, %b : i8, i1
  arith.cmpi ult, %a, %b : i8
  arith.extsi %a : i8 to i16
  arith.extui %a : i8 to i16
  arith.trunci %a overflow<nsw> : i8 to i4
  arith.index_cast %a : i8 to index
  arith.index_castui %a : i8 to index
  arith.sitofp %a : i8 to f16
  arith.uitofp %a : i8 to f16
  math.ipowi %a, %b : i8
  math.absi %a : i8
  math.ctlz %a : i8
  math.ctpop %a : i8
  math.cttz %a : i8
  return
}

func.func @indices(%a: index, %b: index) {
  index.add %a, %b
  index.and %a, %b
  index.ceildivs %a, %b
  index.ceildivu %a, %b
  index.divs %a, %b
  index.divu %a, %b
  index.floordivs %a, %b
  index.maxs %a, %b
  index.maxu %a, %b
  index.mins %a, %b
  index.minu %a, %b
  index.mul %a, %b
  index.or %a, %b
  index.rems %a, %b
  index.remu %a, %b
  index.shl %a, %b
  index.shrs %a, %b
  index.shru %a, %b
  index.sub %a, %b
  index.xor %a, %b
  index.cmp ult(%a, %b)
  index.casts %a : index to i8
  index.castu %a : index to i8
  affine.apply affine_map<(i)[n] -> (i floordiv n)>(%a)[%b]
  affine.min affine_map<(i, j) -> (i mod 4, j)>(%a, %b)
  affine.max affine_map<(i, j) -> (i mod 4, j)>(%a, %b)
  return
}

func.func @constants() {
  arith.constant dense<[1, 2]> : tensor<2xi8>
  index.constant 1
  index.bool.constant true
  index.sizeof
  ub.poison : i8
  return
}

func.func @floats(%a: f16, %b: f16, %n: i8) {
  arith.addf %a, %b fastmath<nnan> : f16
  arith.subf %a, %b : f16
  arith.mulf %a, %b : f16
  arith.divf %a, %b : f16
  arith.remf %a, %b : f16
  arith.maximumf %a, %b : f16
  arith.maxnumf %a, %b : f16
  arith.minimumf %a, %b : f16
  arith.minnumf %a, %b : f16
  arith.negf %a : f16
  arith.cmpf olt, %a, %b : f16
  arith.bitcast %a : f16 to i16
  arith.extf %a : f16 to f32
  arith.truncf %a : f16 to f8E5M2
  arith.fptosi %a : f16 to i8
  arith.fptoui %a : f16 to i8
  math.atan2 %a, %b : f16
  math.copysign %a, %b : f16
  math.powf %a, %b : f16
  math.clampf %a to [%b, %b] : f16
  math.fma %a, %b, %a : f16
  math.fpowi %a, %n : f16, i8
  return
}

func.func @functions_of_one_float(%a: f16) {
  math.absf %a : f16
  math.acos %a : f16
  math.acosh %a : f16
  math.asin %a : f16
  math.asinh %a : f16
  math.atan %a : f16
  math.atanh %a : f16
  math.cbrt %a : f16
  math.ceil %a : f16
  math.cos %a : f16
  math.cosh %a : f16
  math.erf %a : f16
  math.erfc %a : f16
  math.exp %a : f16
  math.exp2 %a : f16
  math.expm1 %a : f16
  math.floor %a : f16
  math.isfinite %a : f16
  math.isinf %a : f16
  math.isnan %a : f16
  math.isnormal %a : f16
  math.log %a : f16
  math.log10 %a : f16
  math.log1p %a : f16
  math.log2 %a : f16
  math.round %a : f16
  math.roundeven %a : f16
  math.rsqrt %a : f16
  math.sin %a : f16
  math.sincos %a : f16
  math.sinh %a : f16
  math.sqrt %a : f16
  math.tan %a : f16
  math.tanh %a : f16
  math.trunc %a : f16
  return
}

func.func @elementwise(%c: i1, %x: i8, %y: i8, %mask: tensor<?xi1>, %a: tensor<?xi8>, %b: tensor<?xi8>, %narrow: tensor<?xi4>) {
  arith.addi %a, %b : tensor<?xi8>
  arith.divsi %narrow, %narrow : tensor<?xi4>
  arith.select %c, %x, %y : i8
  arith.select %c, %a, %b : tensor<?xi8>
  arith.select %mask, %a, %b : tensor<?xi1>, tensor<?xi8>
  return
}

func.func @tensors(%t: tensor<?x?xi8>, %u: tensor<?xi8>, %sizes: tensor<2xindex>, %x: i8, %i: index, %n: index, %s: index) {
  tensor.empty(%n) : tensor<?xi8>
  tensor.splat %x[%n] : tensor<?xi8>
  tensor.from_elements %i, %n : tensor<2xindex>
  tensor.generate %n {
  ^bb0(%j: index):
    %e = tensor.extract %u[%j] : tensor<?xi8>
    tensor.yield %e : i8
  } : tensor<?xi8>
  tensor.dim %t, %i : tensor<?x?xi8>
  tensor.rank %t : tensor<?x?xi8>
  tensor.extract %t[%i, %n] : tensor<?x?xi8>
  tensor.insert %x into %t[%i, %n] : tensor<?x?xi8>
  tensor.extract_slice %t[%i, %i] [1, %n] [1, %s] : tensor<?x?xi8> to tensor<?xi8>
  tensor.insert_slice %u into %t[%i, %i] [1, %n] [1, %s] : tensor<?xi8> into tensor<?x?xi8>
  tensor.cast %u : tensor<?xi8> to tensor<4xi8>
  tensor.collapse_shape %t [[0, 1]] : tensor<?x?xi8> into tensor<?xi8>
  tensor.expand_shape %u [[0, 1]] output_shape [%i, %n] : tensor<?xi8> into tensor<?x?xi8>
  tensor.reshape %u(%sizes) : (tensor<?xi8>, tensor<2xindex>) -> tensor<?x?xi8>
  tensor.pad %u low[%i] high[%n] {
  ^bb0(%j: index):
    tensor.yield %x : i8
  } : tensor<?xi8> to tensor<?xi8>
  linalg.pack %u padding_value(%x : i8) inner_dims_pos = [0] inner_tiles = [%n] into %t : tensor<?xi8> -> tensor<?x?xi8>
  linalg.unpack %t inner_dims_pos = [0] inner_tiles = [%n] into %u : tensor<?x?xi8> -> tensor<?xi8>
  return
}

#each = affine_map<(i) -> (i)>
#all = affine_map<(i) -> ()>

func.func @structured(%a: tensor<?xi8>, %b: tensor<?xi8>, %three: tensor<3xi8>, %sum: tensor<i8>, %x: i8) {
  tensor.concat dim(0) %a, %b : (tensor<?xi8>, tensor<?xi8>) -> tensor<?xi8>
  linalg.fill ins(%x : i8) outs(%b : tensor<?xi8>) -> tensor<?xi8>
  linalg.copy ins(%a : tensor<?xi8>) outs(%b : tensor<?xi8>) -> tensor<?xi8>
  linalg.generic {indexing_maps = [#each, #each], iterator_types = ["parallel"]} ins(%a : tensor<?xi8>) outs(%b : tensor<?xi8>) {
  ^bb0(%in: i8, %out: i8):
    %i = linalg.index 0 : index
    %position = arith.index_cast %i : index to i8
    %may_trap = arith.divui %out, %in : i8
    %mixed = arith.xori %in, %out : i8
    %masked = arith.andi %mixed, %position : i8
    linalg.yield %masked : i8
  } -> tensor<?xi8>
  linalg.generic {indexing_maps = [#each, #all], iterator_types = ["reduction"]} ins(%three : tensor<3xi8>) outs(%sum : tensor<i8>) {
  ^bb0(%in: i8, %out: i8):
    %next = arith.xori %in, %out : i8
    linalg.yield %next : i8
  } -> tensor<i8>
  linalg.reduce { arith.addi } ins(%a : tensor<?xi8>) outs(%sum : tensor<i8>) dimensions = [0]
  return
}

func.func @matmul(%a: tensor<?x?xi4>, %b: tensor<?x?xi4>, %c: tensor<?x?xi4>) {
  linalg.matmul ins(%a, %b : tensor<?x?xi4>, tensor<?x?xi4>) outs(%c : tensor<?x?xi4>) -> tensor<?x?xi4>
  return
}

!view = memref<?xi8, strided<[1], offset: ?>>

func.func @buffers(%m: memref<?xi8>, %k: memref<?xi8>, %c: i1, %x: i8, %i: index, %n: index) {
  %heap = memref.alloc(%n) : memref<?xi8>
  memref.alloca(%n) : memref<?xi8>
  memref.dealloc %heap : memref<?xi8>
  memref.dim %m, %i : memref<?xi8>
  memref.rank %m : memref<?xi8>
  memref.load %m[%i] : memref<?xi8>
  memref.store %x, %m[%i] : memref<?xi8>
  memref.cast %m : memref<?xi8> to memref<4xi8>
  %part = memref.subview %m[%i] [%n] [1] : memref<?xi8> to !view
  memref.copy %part, %k : !view to memref<?xi8>
  linalg.copy ins(%part : !view) outs(%k : memref<?xi8>)
  arith.select %c, %m, %k : memref<?xi8>
  return
}

func.func @loans(%m: memref<?xi8>, %k: memref<?xi8>, %t: tensor<?xi8>, %x: i8, %i: index) {
  bufferization.alloc_tensor(%i) : tensor<?xi8>
  bufferization.alloc_tensor() copy(%t) : tensor<?xi8>
  %lent = bufferization.to_tensor %m restrict writable : memref<?xi8> to tensor<?xi8>
  tensor.insert %x into %lent[%i] : tensor<?xi8>
  bufferization.materialize_in_destination %t in %lent : (tensor<?xi8>, tensor<?xi8>) -> tensor<?xi8>
  bufferization.materialize_in_destination %lent in writable %k : (tensor<?xi8>, memref<?xi8>) -> ()
  return
}

memref.global constant @table : memref<2xi8> = dense<[1, 2]>

func.func @views(%m: memref<?xi8>, %square: memref<?x?xi8>, %sizes: memref<2xindex>, %i: index, %n: index) {
  memref.get_global @table : memref<2xi8>
  memref.collapse_shape %square [[0, 1]] : memref<?x?xi8> into memref<?xi8>
  memref.expand_shape %m [[0, 1]] output_shape [%i, %n] : memref<?xi8> into memref<?x?xi8>
  memref.reshape %m(%sizes) : (memref<?xi8>, memref<2xindex>) -> memref<?x?xi8>
  memref.reinterpret_cast %m to offset: [%i], sizes: [%n], strides: [1] : memref<?xi8> to !view
  memref.extract_strided_metadata %m : memref<?xi8> -> memref<i8>, index, index, index
  memref.memory_space_cast %m : memref<?xi8> to memref<?xi8, 1>
  bufferization.clone %m : memref<?xi8> to memref<?xi8>
  return
}

func.func @owned(%t: tensor<?xi8>, %u: tensor<?xi8>) {
  bufferization.to_buffer %t : tensor<?xi8> to memref<?xi8>
  %copy = bufferization.alloc_tensor() copy(%u) : tensor<?xi8>
  bufferization.dealloc_tensor %copy : tensor<?xi8>
  return
}

func.func @regions(%m: memref<?xi8>, %x: i8, %y: i8, %i: index, %n: index) {
  scf.execute_region -> i8 {
    scf.yield %x : i8
  }
  scf.index_switch %i -> i8
  case 1 {
    scf.yield %x : i8
  }
  default {
    scf.yield %y : i8
  }
  scf.while (%a = %x) : (i8) -> i8 {
    %more = arith.cmpi ult, %a, %y : i8
    scf.condition(%more) %a : i8
  } do {
  ^bb0(%b: i8):
    %next = arith.addi %b, %x : i8
    scf.yield %next : i8
  }
  %one = index.constant 1
  scf.parallel (%j) = (%i) to (%n) step (%one) {
    memref.store %x, %m[%j] : memref<?xi8>
  }
  return
}

func.func private @declared(tensor<?xi8>, i8) -> tensor<?xi8>

func.func private @defined(%t: tensor<?xi8>, %i: index) -> i8 {
  %e = tensor.extract %t[%i] : tensor<?xi8>
  return %e : i8
}

func.func @control(%c: i1, %t: tensor<?xi8>, %u: tensor<?xi8>, %x: i8, %i: index, %n: index, %s: index) {
  cf.assert %c, "holds"
  func.call @defined(%t, %i) : (tensor<?xi8>, index) -> i8
  func.call @declared(%t, %x) : (tensor<?xi8>, i8) -> tensor<?xi8>
  scf.if %c -> tensor<?xi8> {
    scf.yield %t : tensor<?xi8>
  } else {
    scf.yield %u : tensor<?xi8>
  }
  scf.for %j = %i to %n step %s iter_args(%carried = %t) -> tensor<?xi8> {
    %next = tensor.insert %x into %carried[%j] : tensor<?xi8>
    scf.yield %next : tensor<?xi8>
  }
  scf.forall (%j) in (%n) shared_outs(%out = %t) -> tensor<?xi8> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %u into %out[%j] [%s] [1] : tensor<?xi8> into tensor<?xi8>
    }
  }
  return
}

// An unregistered op, and a registered one that has no meaning here.
func.func @unknown(%t: tensor<?xi8>, %m: memref<?xi8>, %x: i8, %z: complex<f32>) {
  "unknown.op"(%t, %x) : (tensor<?xi8>, i8) -> (tensor<?xi8>, i8)
  "unknown.op"(%m, %x) : (memref<?xi8>, i8) -> i8
  "unknown.op"(%x) : (i8) -> i8
  complex.sign %z : complex<f32>
  return
}

func.func @complex(%a: complex<f16>, %b: complex<f16>, %x: f16, %y: f16) {
  complex.constant [1.0 : f16, 2.0 : f16] : complex<f16>
  complex.create %x, %y : complex<f16>
  complex.bitcast %a : complex<f16> to i32
  complex.re %a : complex<f16>
  complex.im %a : complex<f16>
  complex.neg %a : complex<f16>
  complex.conj %a : complex<f16>
  complex.abs %a : complex<f16>
  complex.angle %a : complex<f16>
  complex.cos %a : complex<f16>
  complex.exp %a : complex<f16>
  complex.log %a : complex<f16>
  complex.sin %a : complex<f16>
  complex.sqrt %a : complex<f16>
  complex.tanh %a : complex<f16>
  complex.add %a, %b : complex<f16>
  complex.sub %a, %b : complex<f16>
  complex.mul %a, %b : complex<f16>
  complex.div %a, %b : complex<f16>
  complex.eq %a, %b : complex<f16>
  complex.neq %a, %b : complex<f16>
  return
}

// In a type whose arithmetic is uninterpreted, so the proof holds for any. Exact sums this long stall the solver.
func.func @winograd(%f: tensor<1x3x1x1xf8E5M2>, %u: tensor<4x1x1x1xf8E5M2>, %i: tensor<1x4x1x1xf8E5M2>, %v: tensor<4x1x1x1x1x1xf8E5M2>, %o: tensor<1x2x1x1xf8E5M2>) {
  linalg.winograd_filter_transform fmr(F_2_3) ins(%f : tensor<1x3x1x1xf8E5M2>) outs(%u : tensor<4x1x1x1xf8E5M2>) -> tensor<4x1x1x1xf8E5M2>
  linalg.winograd_input_transform fmr(F_2_3) ins(%i : tensor<1x4x1x1xf8E5M2>) outs(%v : tensor<4x1x1x1x1x1xf8E5M2>) -> tensor<4x1x1x1x1x1xf8E5M2>
  linalg.winograd_output_transform fmr(F_2_3) ins(%v : tensor<4x1x1x1x1x1xf8E5M2>) outs(%o : tensor<1x2x1x1xf8E5M2>) -> tensor<1x2x1x1xf8E5M2>
  return
}

func.func @coordinates(%t: tensor<?xi8>, %u: tensor<2xi8>, %c: tensor<2x1xindex>) {
  tensor.gather %t[%c] gather_dims([0]) unique : (tensor<?xi8>, tensor<2x1xindex>) -> tensor<2xi8>
  tensor.scatter %u into %t[%c] scatter_dims([0]) unique : (tensor<2xi8>, tensor<?xi8>, tensor<2x1xindex>) -> tensor<?xi8>
  return
}

func.func @vectors(%v: vector<2x2xi8>, %row: vector<2xi8>, %floats: vector<2xf16>, %x: i8, %i: index) {
  vector.broadcast %row : vector<2xi8> to vector<2x2xi8>
  vector.from_elements %x, %x : vector<2xi8>
  vector.create_mask %i : vector<2xi1>
  vector.constant_mask [1] : vector<2xi1>
  vector.extract %v[%i] : vector<2xi8> from vector<2x2xi8>
  vector.insert %row, %v[%i] : vector<2xi8> into vector<2x2xi8>
  vector.shape_cast %v : vector<2x2xi8> to vector<4xi8>
  vector.transpose %v, [1, 0] : vector<2x2xi8> to vector<2x2xi8>
  vector.reduction <add>, %row, %x : vector<2xi8> into i8
  vector.reduction <add>, %floats : vector<2xf16> into f16
  vector.print %row : vector<2xi8>
  return
}

func.func @transfers(%t: tensor<?xi8>, %m: memref<?xi8>, %v: vector<2xi8>, %mask: vector<2xi1>, %x: i8, %i: index) {
  vector.transfer_read %t[%i], %x, %mask : tensor<?xi8>, vector<2xi8>
  vector.transfer_read %m[%i], %x : memref<?xi8>, vector<2xi8>
  vector.transfer_write %v, %t[%i], %mask : vector<2xi8>, tensor<?xi8>
  vector.transfer_write %v, %m[%i] : vector<2xi8>, memref<?xi8>
  return
}

func.func @affine_statements(%m: memref<?xi8>, %x: i8, %a: index, %b: index) {
  affine.load %m[%a + 1] : memref<?xi8>
  affine.store %x, %m[%a floordiv 2] : memref<?xi8>
  affine.for %i = max affine_map<()[a] -> (a, 0)>()[%a] to %b step 2 iter_args(%sum = %x) -> i8 {
    %next = arith.addi %sum, %x : i8
    affine.yield %next : i8
  }
  affine.if affine_set<(i, j) : (i - j >= 0, i mod 2 == 0)>(%a, %b) {
    affine.store %x, %m[0] : memref<?xi8>
  }
  affine.delinearize_index %a into (%b, 3) : index, index
  affine.linearize_index disjoint [%a, %b] by (4, 3) : index
  return
}

func.func @rearranged(%row: vector<2xi8>, %grid: vector<2x2xi8>) {
  vector.step : vector<2xindex>
  vector.to_elements %row : vector<2xi8>
  vector.shuffle %row, %row [3, -1, 0] : vector<2xi8>, vector<2xi8>
  vector.extract_strided_slice %grid {offsets = [1], sizes = [1], strides = [1]} : vector<2x2xi8> to vector<1x2xi8>
  vector.insert_strided_slice %row, %grid {offsets = [1, 0], strides = [1]} : vector<2xi8> into vector<2x2xi8>
  return
}

func.func @scalable(%piece: vector<[2]xi8>, %whole: vector<[4]xi8>) {
  vector.vscale
  vector.scalable.extract %whole[2] : vector<2xi8> from vector<[4]xi8>
  vector.scalable.insert %piece, %whole[2] : vector<[2]xi8> into vector<[4]xi8>
  return
}

func.func @vector_accesses(%m: memref<?xi8>, %v: vector<2xi8>, %mask: vector<2xi1>, %i: index) {
  vector.load %m[%i] : memref<?xi8>, vector<2xi8>
  vector.store %v, %m[%i] : memref<?xi8>, vector<2xi8>
  vector.maskedload %m[%i], %mask, %v : memref<?xi8>, vector<2xi1>, vector<2xi8> into vector<2xi8>
  vector.maskedstore %m[%i], %mask, %v : memref<?xi8>, vector<2xi1>, vector<2xi8>
  return
}

#dot = {indexing_maps = [#each, #each, #all], iterator_types = ["reduction"]}

func.func @vector_arithmetic(%v: vector<2xi4>, %w: vector<2xi4>, %x: i4, %mask: vector<2xi1>, %floats: vector<1xf16>) {
  vector.fma %floats, %floats, %floats : vector<1xf16>
  vector.outerproduct %v, %x, %w : vector<2xi4>, i4
  vector.multi_reduction <add>, %v, %x [0] : vector<2xi4> to i4
  vector.contract #dot %v, %w, %x : vector<2xi4>, vector<2xi4> into i4
  vector.mask %mask, %w { vector.yield %v : vector<2xi4> } : vector<2xi1> -> vector<2xi4>
  vector.mask %mask { vector.outerproduct %v, %x, %w : vector<2xi4>, i4 } : vector<2xi1> -> vector<2xi4>
  vector.mask %mask { vector.reduction <minsi>, %v : vector<2xi4> into i4 } : vector<2xi1> -> i4
  vector.mask %mask { vector.contract #dot %v, %w, %x : vector<2xi4>, vector<2xi4> into i4 } : vector<2xi1> -> i4
  return
}

func.func @masked_gather(%t: tensor<?xi8>, %steps: vector<2xindex>, %v: vector<2xi8>, %mask: vector<2xi1>, %own: vector<2xi1>, %i: index) {
  vector.mask %mask { vector.gather %t[%i] [%steps], %own, %v : tensor<?xi8>, vector<2xindex>, vector<2xi1>, vector<2xi8> into vector<2xi8> } : vector<2xi1> -> vector<2xi8>
  return
}

func.func @masked_transfers(%t: tensor<?xi8>, %v: vector<2xi8>, %mask: vector<2xi1>, %x: i8, %i: index) {
  vector.mask %mask, %v { vector.transfer_read %t[%i], %x : tensor<?xi8>, vector<2xi8> } : vector<2xi1> -> vector<2xi8>
  vector.mask %mask { vector.transfer_write %v, %t[%i] : vector<2xi8>, tensor<?xi8> } : vector<2xi1> -> tensor<?xi8>
  return
}

func.func @blocks(%m: memref<i8>, %c: i1, %x: i8, %y: i8) {
  scf.execute_region -> i8 {
    cf.cond_br %c, ^choose, ^end(%x : i8)
  ^choose:
    cf.switch %x : i8, [default: ^store, 1: ^end(%y : i8)]
  ^store:
    memref.store %y, %m[] : memref<i8>
    cf.br ^end(%x : i8)
  ^end(%result: i8):
    scf.yield %result : i8
  }
  return
}

func.func @softmax(%t: tensor<1xf16>, %u: tensor<1xf16>) {
  linalg.softmax dimension(0) ins(%t : tensor<1xf16>) outs(%u : tensor<1xf16>) -> tensor<1xf16>
  return
}

func.func @ownership(%m: memref<?xi8>, %n: index, %c: i1, %owns: i1) {
  %a = memref.alloc(%n) : memref<?xi8>
  %either = arith.select %c, %a, %m : memref<?xi8>
  bufferization.dealloc (%a : memref<?xi8>) if (%owns) retain (%either : memref<?xi8>)
  memref.extract_aligned_pointer_as_index %either : memref<?xi8> -> index
  return
}

func.func @repacked(%row: vector<2xi8>, %start: vector<i8>, %t: tensor<?xi16>) {
  vector.bitcast %row : vector<2xi8> to vector<1xi16>
  vector.bitcast %row : vector<2xi8> to vector<4xi4>
  tensor.bitcast %t : tensor<?xi16> to tensor<?xui16>
  vector.interleave %row, %row : vector<2xi8> -> vector<4xi8>
  vector.deinterleave %row : vector<2xi8> -> vector<1xi8>
  vector.scan <add>, %row, %start {inclusive = false, reduction_dim = 0} : vector<2xi8>, vector<i8>
  return
}

func.func @gathers(%m: memref<?xi8>, %v: vector<2xi8>, %steps: vector<2xindex>, %mask: vector<2xi1>, %i: index) {
  vector.gather %m[%i] [%steps], %mask, %v : memref<?xi8>, vector<2xindex>, vector<2xi1>, vector<2xi8> into vector<2xi8>
  vector.scatter %m[%i] [%steps], %mask, %v : memref<?xi8>, vector<2xindex>, vector<2xi1>, vector<2xi8>
  vector.expandload %m[%i], %mask, %v : memref<?xi8>, vector<2xi1>, vector<2xi8> into vector<2xi8>
  vector.compressstore %m[%i], %mask, %v : memref<?xi8>, vector<2xi1>, vector<2xi8>
  affine.vector_load %m[%i + 1] : memref<?xi8>, vector<2xi8>
  affine.vector_store %v, %m[%i + 1] : memref<?xi8>, vector<2xi8>
  return
}

func.func @updates(%m: memref<?xi8>, %x: i8, %i: index) {
  memref.atomic_rmw addi %x, %m[%i] : (i8, memref<?xi8>) -> i8
  memref.generic_atomic_rmw %m[%i] : memref<?xi8> {
  ^bb0(%old: i8):
    %new = arith.subi %old, %x : i8
    memref.atomic_yield %new : i8
  }
  memref.alloca_scope -> i8 {
    %cell = memref.alloca() : memref<i8>
    memref.store %x, %cell[] : memref<i8>
    %held = memref.load %cell[] : memref<i8>
    memref.alloca_scope.return %held : i8
  }
  memref.prefetch %m[%i], read, locality<3>, data : memref<?xi8>
  affine.prefetch %m[%i], read, locality<3>, data : memref<?xi8>
  return
}

func.func @parallel_reductions(%x: i8, %y: i8, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%i) = (%c0) to (%n) step (%c1) init(%x) -> i8 {
    scf.reduce(%y : i8) {
    ^bb0(%total: i8, %term: i8):
      %sum = arith.addi %total, %term : i8
      scf.reduce.return %sum : i8
    }
  }
  affine.parallel (%i) = (0) to (%n) reduce ("addi") -> i8 {
    affine.yield %y : i8
  }
  return
}

func.func @dma(%slow: memref<?xi8>, %fast: memref<?xi8, 1>, %tag: memref<i32>, %i: index, %n: index) {
  memref.dma_start %slow[%i], %fast[%i], %n, %tag[] : memref<?xi8>, memref<?xi8, 1>, memref<i32>
  memref.dma_wait %tag[], %n : memref<i32>
  affine.dma_start %slow[%i], %fast[0], %tag[], %n : memref<?xi8>, memref<?xi8, 1>, memref<i32>
  affine.dma_wait %tag[], %n : memref<i32>
  return
}

func.func @other_views(%grid: memref<?x?xi8>, %row: memref<2xi8>, %n: index) {
  memref.transpose %grid (i, j) -> (j, i) : memref<?x?xi8> to memref<?x?xi8, strided<[1, ?]>>
  memref.assume_alignment %row, 4 : memref<2xi8>
  vector.type_cast %row : memref<2xi8> to memref<vector<2xi8>>
  %c0 = arith.constant 0 : index
  %bytes = memref.alloc() : memref<8xi8>
  memref.view %bytes[%c0][%n] : memref<8xi8> to memref<?xi16>
  builtin.unrealized_conversion_cast %row : memref<2xi8> to memref<2xi8>
  %old = memref.alloc() : memref<2xi8>
  memref.realloc %old(%n) : memref<2xi8> to memref<?xi8>
  return
}
