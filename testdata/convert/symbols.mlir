memref.global "private" constant @table : memref<2xf32> = dense<[1.0, 0.1]>
memref.global "private" @state : memref<f32> = dense<0.0>
func.func private @print(f32)
func.func private @leaf(%x: f32) -> f32 {
  %t = memref.get_global @table : memref<2xf32>
  return %x : f32
}
func.func private @count(%n: i32) {
  %unseen = arith.constant 1.0 : f32
  return
}
func.func @walk(%x: f32, %n: i32) {
  %y = call @leaf(%x) : (f32) -> f32
  call @count(%n) : (i32) -> ()
  call @walk(%y, %n) : (f32, i32) -> ()
  return
}
func.func @main(%x: f32) {
  %s = memref.get_global @state : memref<f32>
  %y = call @leaf(%x) : (f32) -> f32
  return
}
func.func @report(%x: f32) {
  call @print(%x) : (f32) -> ()
  return
}
