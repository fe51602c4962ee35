func.func @f(%t: tensor<?xi8>, %n: tensor<?xindex>) -> index {
  %c1 = arith.constant 1 : index
  %r = tensor.extract %n[%c1] : tensor<?xindex>
  return %r : index
}
