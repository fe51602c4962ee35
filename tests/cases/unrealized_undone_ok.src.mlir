// expect: proved
// Casts that undo each other are dropped.
func.func @f(%m: memref<2xi32>, %i: index, %j: index) -> i32 {
  %p = builtin.unrealized_conversion_cast %m : memref<2xi32> to !llvm.ptr
  %n = builtin.unrealized_conversion_cast %p : !llvm.ptr to memref<2xi32>
  %w = builtin.unrealized_conversion_cast %i : index to i64
  %k = builtin.unrealized_conversion_cast %w : i64 to index
  %r = memref.load %n[%k] : memref<2xi32>
  return %r : i32
}
