func.func @f(%t: tensor<?xi8>, %n: tensor<?xindex>) -> index {
  %c0 = arith.constant 0 : index
  %r = tensor.extract %n[%c0] : tensor<?xindex>
  return %r : index
}
