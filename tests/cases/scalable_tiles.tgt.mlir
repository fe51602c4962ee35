func.func @f(%t: tensor<?xi32>) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %zero = arith.constant 0 : i32
  %vscale = vector.vscale
  %step = arith.muli %vscale, %c4 : index
  %size = tensor.dim %t, %c0 : tensor<?xi32>
  %r = scf.for %i = %c0 to %size step %step iter_args(%d = %t) -> tensor<?xi32> {
    %left = arith.subi %size, %i : index
    %mask = vector.create_mask %left : vector<[4]xi1>
    %v = vector.transfer_read %t[%i], %zero, %mask {in_bounds = [true]} : tensor<?xi32>, vector<[4]xi32>
    %w = arith.addi %v, %v : vector<[4]xi32>
    %next = vector.transfer_write %w, %d[%i], %mask {in_bounds = [true]} : vector<[4]xi32>, tensor<?xi32>
    scf.yield %next : tensor<?xi32>
  }
  return %r : tensor<?xi32>
}
