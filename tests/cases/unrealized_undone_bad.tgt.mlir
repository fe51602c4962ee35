func.func @f(%m: memref<2xi32>, %i: index, %j: index) -> i32 {
  %r = memref.load %m[%j] : memref<2xi32>
  return %r : i32
}
