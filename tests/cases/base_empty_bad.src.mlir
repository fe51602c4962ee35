// expect: unknown
func.func @f() -> memref<i32> {
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%r = memref.alloc() : memref<i32>
return %r : memref<i32>
}
