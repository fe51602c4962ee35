// With `ops.mlir`, the instances on which the bufferizable models are proved: here, both sides of each case that a
// model tells apart. An op uses each tensor only once, and what a terminator hands on comes from outside the region.

#each = affine_map<(i) -> (i)>
#straight = affine_map<(i, j) -> (i, j)>
#swapped = affine_map<(i, j) -> (j, i)>

func.func @transfers(%two: tensor<2xi8>, %wide: tensor<2x3xi8>, %v: vector<2xi8>, %tall: vector<3x2xi8>, %mask: vector<2xi1>, %i: index) {
  %c0 = arith.constant 0 : index
  vector.transfer_write %v, %two[%c0] : vector<2xi8>, tensor<2xi8>
  vector.transfer_write %v, %two[%c0], %mask : vector<2xi8>, tensor<2xi8>
  vector.transfer_write %v, %two[%i] : vector<2xi8>, tensor<2xi8>
  vector.transfer_write %v, %wide[%c0, %c0] : vector<2xi8>, tensor<2x3xi8>
  vector.transfer_write %tall, %wide[%c0, %c0] {permutation_map = #swapped} : vector<3x2xi8>, tensor<2x3xi8>
  return
}

func.func @insertions(%a: tensor<2xi8>, %b: tensor<2xi8>, %i: index, %s: index) {
  tensor.insert_slice %a into %b[%i] [2] [1] : tensor<2xi8> into tensor<2xi8>
  tensor.insert_slice %a into %b[1] [2] [-1] : tensor<2xi8> into tensor<2xi8>
  tensor.insert_slice %a into %b[0] [2] [%s] : tensor<2xi8> into tensor<2xi8>
  bufferization.to_buffer %a read_only : tensor<2xi8> to memref<2xi8>
  return
}

func.func @structured(%a: tensor<?xi8>, %b: tensor<?xi8>, %p: tensor<?x?xi8>, %q: tensor<?x?xi8>) {
  linalg.map ins(%a : tensor<?xi8>) outs(%b : tensor<?xi8>) (%in: i8, %out: i8) {
    %sum = arith.addi %in, %out : i8
    linalg.yield %sum : i8
  }
  linalg.generic {indexing_maps = [#each, affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]} ins(%a : tensor<?xi8>) outs(%q : tensor<?x?xi8>) {
  ^bb0(%in: i8, %out: i8):
    linalg.yield %in : i8
  } -> tensor<?x?xi8>
  linalg.generic {indexing_maps = [#straight, #swapped], iterator_types = ["parallel", "parallel"]} ins(%p : tensor<?x?xi8>) outs(%q : tensor<?x?xi8>) {
  ^bb0(%in: i8, %out: i8):
    linalg.yield %in : i8
  } -> tensor<?x?xi8>
  linalg.generic {indexing_maps = [#swapped, #swapped], iterator_types = ["parallel", "parallel"]} ins(%p : tensor<?x?xi8>) outs(%q : tensor<?x?xi8>) {
  ^bb0(%in: i8, %out: i8):
    linalg.yield %out : i8
  } -> tensor<?x?xi8>
  linalg.broadcast ins(%a : tensor<?xi8>) outs(%q : tensor<?x?xi8>) dimensions = [0]
  return
}

func.func @regions(%t: tensor<?xi8>, %u: tensor<?xi8>, %c: i1, %i: index, %n: index, %s: index) {
  scf.execute_region -> tensor<?xi8> {
    scf.yield %t : tensor<?xi8>
  }
  scf.index_switch %i -> tensor<?xi8>
  case 1 {
    scf.yield %t : tensor<?xi8>
  }
  default {
    scf.yield %u : tensor<?xi8>
  }
  scf.for %j = %i to %n step %s iter_args(%carried = %t) -> tensor<?xi8> {
    scf.yield %u : tensor<?xi8>
  }
  scf.while (%before = %t) : (tensor<?xi8>) -> tensor<?xi8> {
    scf.condition(%c) %u : tensor<?xi8>
  } do {
  ^bb0(%after: tensor<?xi8>):
    scf.yield %after : tensor<?xi8>
  }
  scf.forall (%j) in (%n) shared_outs(%out = %t) -> tensor<?xi8> {
  }
  return
}
