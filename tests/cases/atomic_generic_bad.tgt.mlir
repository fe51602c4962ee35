func.func @f(%m: memref<?xi8>, %i: index, %x: i8) -> i8 {
  %r = memref.generic_atomic_rmw %m[%i] : memref<?xi8> {
  ^bb0(%old: i8):
    %new = arith.maxsi %old, %x : i8
    memref.atomic_yield %new : i8
  }
  return %r : i8
}
