func.func @src(%v: i32, %w: i32, %n: index) -> i32 {
  %r = arith.addi %v, %w : i32
  return %r : i32
}

func.func @tgt(%v: i32, %w: i32, %n: index) -> i32 {
  %x = arith.index_cast %n : index to i32
  %k = arith.constant 1000 : i32
  %b = arith.cmpi eq, %x, %k : i32
  %y = arith.select %b, %w, %v : i32
  %r = arith.addi %v, %y : i32
  return %r : i32
}
