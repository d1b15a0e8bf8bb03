// Blurs an image along its rows, through a scratch buffer.
module {
  func.func private @trace(f32)

  func.func private @mean(%a: f32, %b: f32) -> f32 {
    %half = arith.constant 0.5 : f32
    %sum = arith.addf %a, %b : f32
    %mean = arith.mulf %sum, %half : f32
    return %mean : f32
  }

  func.func @blur(%image: memref<?x?xf32>) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %rows = memref.dim %image, %c0 : memref<?x?xf32>
    %columns = memref.dim %image, %c1 : memref<?x?xf32>
    %scratch = memref.alloc(%rows, %columns) : memref<?x?xf32>
    scf.for %i = %c0 to %rows step %c1 {
      scf.for %j = %c1 to %columns step %c1 {
        %left = arith.subi %j, %c1 : index
        %a = memref.load %image[%i, %left] : memref<?x?xf32>
        %b = memref.load %image[%i, %j] : memref<?x?xf32>
        %mean = func.call @mean(%a, %b) : (f32, f32) -> f32
        func.call @trace(%mean) : (f32) -> ()
        memref.store %mean, %scratch[%i, %j] : memref<?x?xf32>
      }
    }
    memref.copy %scratch, %image : memref<?x?xf32> to memref<?x?xf32>
    memref.dealloc %scratch : memref<?x?xf32>
    return
  }
}
