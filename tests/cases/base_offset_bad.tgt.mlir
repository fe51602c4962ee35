func.func @f(%m: memref<i32, strided<[], offset: ?>>) -> memref<i32> { %b, %o = memref.extract_strided_metadata %m : memref<i32, strided<[], offset: ?>> -> memref<i32>, index
 return %b : memref<i32> }
