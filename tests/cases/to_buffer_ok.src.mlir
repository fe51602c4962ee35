// expect: proved
// A bufferized body copies its argument before it writes.
func.func @f(%t: tensor<2xi8>, %x: i8) -> tensor<2xi8> {
  %c0 = arith.constant 0 : index
  %r = tensor.insert %x into %t[%c0] : tensor<2xi8>
  return %r : tensor<2xi8>
}
