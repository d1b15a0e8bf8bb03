func.func @f(%v: vector<8xi32>, %on: vector<8xi1>) {
  %sum = vector.mask %on { vector.reduction <add>, %v : vector<8xi32> into i32 } : vector<8xi1> -> i32
  %all = vector.mask %on { %bits = vector.reduction <and>, %v : vector<8xi32> into i32 } : vector<8xi1> -> i32
  return
}
