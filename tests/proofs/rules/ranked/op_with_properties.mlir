// expect: bounded
func.func @src(%t: tensor<?xi8>, %x: i8) -> i8 attributes {sliceproof.any_rank} {
%r = "foo.bar"(%x) <{a = 1}> : (i8) -> i8
return %r : i8
}
func.func @tgt(%t: tensor<?xi8>, %x: i8) -> i8 {
%r = "foo.bar"(%x) <{a = 1}> : (i8) -> i8
return %r : i8
}
