chip.board {
  %left = chip.node 0 : index
  %right = chip.node 1 : index
  chip.queue @link(%left, %right) : !chip.queue<i8>
  chip.program(%right) {
    chip.pop @link(1)
  }
}
