// expect: proved
// A kind is spelled out.
func.func @f(%m: memref<?xi8>, %i: index, %x: i8) -> i8 {
  %r = memref.atomic_rmw maxu %x, %m[%i] : (i8, memref<?xi8>) -> i8
  return %r : i8
}
