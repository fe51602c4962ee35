func.func @f(%m: memref<i8>) -> i8 {
  %copy = bufferization.clone %m : memref<i8> to memref<i8>
  %y = memref.load %copy[] : memref<i8>
  memref.dealloc %copy : memref<i8>
  return %y : i8
}
