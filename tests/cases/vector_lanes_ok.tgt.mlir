func.func @f(%a: i8, %b: i8, %c: i8, %acc: i8) {
  %v = vector.from_elements %a, %a, %b, %a : vector<4xi8>
  %square = vector.shape_cast %v : vector<4xi8> to vector<2x2xi8>
  %w = vector.insert %c, %square[1, 1] : i8 into vector<2x2xi8>
  %row = vector.extract %w[1] : vector<2xi8> from vector<2x2xi8>
  %sum = vector.reduction <add>, %row, %acc : vector<2xi8> into i8
  vector.print %sum : i8
  return
}
