func.func @tensors(%t: tensor<?xi8>, %m: memref<?xi8>, %n: index) {
  %a = bufferization.alloc_tensor() : tensor<3xi8>
  %b = bufferization.alloc_tensor(%n) size_hint = %n {memory_space = 2} : tensor<?xi8>
  %c = bufferization.alloc_tensor() copy(%t) : tensor<?xi8>
  %d = bufferization.to_tensor %m : memref<?xi8> to tensor<?xi8>
  %e = bufferization.to_tensor %m restrict writable : memref<?xi8> to tensor<?xi8>
  %f = bufferization.to_buffer %t : tensor<?xi8> to memref<?xi8>
  %g = bufferization.to_buffer %t read_only : tensor<?xi8> to memref<?xi8>
  %h = bufferization.materialize_in_destination %t in %b : (tensor<?xi8>, tensor<?xi8>) -> tensor<?xi8>
  bufferization.materialize_in_destination %t in restrict writable %m : (tensor<?xi8>, memref<?xi8>) -> ()
  bufferization.dealloc_tensor %a : tensor<3xi8>
  return
}

func.func @buffers(%m: memref<?xi8>, %other: memref<f32>, %owned: i1) {
  %a = bufferization.clone %m : memref<?xi8> to memref<?xi8>
  bufferization.dealloc (%a, %other : memref<?xi8>, memref<f32>) if (%owned, %owned)
  %b:2 = bufferization.dealloc (%a : memref<?xi8>) if (%owned) retain (%m, %other : memref<?xi8>, memref<f32>)
  %c = bufferization.dealloc retain (%m : memref<?xi8>) {note}
  bufferization.dealloc
  return
}
