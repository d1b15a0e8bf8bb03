toy.program @demo {
  toy.global @seed = 7 : i32
  toy.func @step(%a: !toy.num, %b: !toy.num) -> !toy.num {
    %seed = toy.read @seed : !toy.num
    %sum = toy.add %a, %b, %seed {exact} : (!toy.num, !toy.num, !toy.num) -> !toy.num
    %end:2 = toy.loop (%x = %sum, %y = %b) -> (!toy.num, !toy.num) {
      %bad = toy.explode %x by 3 : !toy.num
      %next = toy.negate %y : !toy.num
      toy.yield %bad, %next : !toy.num, !toy.num
    }
    toy.return %end#0 : !toy.num
  }
  toy.func @start(%v: !toy.num) {
    %0 = toy.call @step(%v, %v) : (!toy.num, !toy.num) -> !toy.num
    toy.print %0 : !toy.num
    toy.return
  }
}
