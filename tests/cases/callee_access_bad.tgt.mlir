func.func private @g(memref<2xi8>)
func.func @f(%t: memref<2xi8>) -> memref<2xi8> {
  call @g(%t) : (memref<2xi8>) -> ()
  return %t : memref<2xi8>
}
