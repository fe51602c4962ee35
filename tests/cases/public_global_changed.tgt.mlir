memref.global @g : memref<i32> = dense<2>
func.func @f() {
  return
}
