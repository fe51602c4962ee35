memref.global "private" constant @g : memref<2xi32> = dense<[1, 3]>
func.func @f() -> (memref<i32>, index) {
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%r = memref.get_global @g : memref<2xi32>
%b, %o, %s, %t = memref.extract_strided_metadata %r : memref<2xi32> -> memref<i32>, index, index, index
return %b, %s : memref<i32>, index
}
