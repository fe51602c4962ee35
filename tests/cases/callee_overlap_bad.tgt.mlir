func.func private @g(memref<2xi8>, memref<2xi8>) -> memref<2xi8>
func.func @f(%m: memref<2xi8>) -> memref<2xi8> {
  %copy = memref.alloc() : memref<2xi8>
  memref.copy %m, %copy : memref<2xi8> to memref<2xi8>
  %r = call @g(%m, %m) : (memref<2xi8>, memref<2xi8>) -> memref<2xi8>
  return %r : memref<2xi8>
}
