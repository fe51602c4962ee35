func.func @f(%x: i8) -> i8 {
  %c1 = arith.constant 1 : index
  %m = memref.alloc() : memref<2xi8, strided<[3], offset: 1>>
  %whole = memref.cast %m : memref<2xi8, strided<[3], offset: 1>> to memref<?xi8, strided<[3], offset: 1>>
  memref.store %x, %m[%c1] : memref<2xi8, strided<[3], offset: 1>>
  memref.dealloc %whole : memref<?xi8, strided<[3], offset: 1>>
  %y = memref.load %m[%c1] : memref<2xi8, strided<[3], offset: 1>>
  return %y : i8
}
