func.func @f(%x: i32, %from: index, %to: index, %by: index) -> i32 {
  %count = scf.while (%before = %x) : (i32) -> i32 {
    %goes_on = arith.cmpi slt, %before, %x : i32
    scf.condition(%goes_on) %before : i32
  } do {
  ^bb0(%after: i32):
    %next = arith.addi %after, %x : i32
    scf.yield %next : i32
  }
  scf.for %i = %from to %to step %by {
    scf.for %j = %from to %i step %by {
      %sum = arith.addi %j, %j : index
    }
    scf.for %k = %from to %i step %by {
      %square = arith.muli %k, %k : index
    }
  }
  scf.for %i = %from to %to step %by {
    scf.yield
  }
  %mixed = scf.execute_region -> i32 {
    %signed:2 = arith.mulsi_extended %count, %count : i32
    %low, %high = arith.mului_extended %count, %count : i32
    %bits = arith.xori %signed#1, %high : i32
    scf.yield %bits : i32
  }
  return %mixed : i32
}
