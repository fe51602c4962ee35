func.func @f() -> memref<i32> {
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%r = memref.alloc() : memref<0xi32>
%b, %o, %s, %t = memref.extract_strided_metadata %r : memref<0xi32> -> memref<i32>, index, index, index
return %b : memref<i32>
}
