// expect: unsupported
// a public global's initial value changes
memref.global @g : memref<i32> = dense<1>
func.func @f() {
  return
}
