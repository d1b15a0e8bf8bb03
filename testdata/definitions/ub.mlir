func.func @undefined() {
  %a = ub.poison : i32
  %b = ub.poison <#ub.poison> : vector<2xf32>
  %c = ub.poison {note} : index
  ub.unreachable
^other:
  ub.unreachable {note}
}
