# Prints a program with loops, branches, calls and memory, whose @main returns a checksum.
#
#   awk -v seed=N -f generate.awk

# The same numbers in every awk.
function pick(limit) {
    state = (state * 1103 + 12347) % 1048573
    return int(state / 16) % limit
}

function value() { return scope[pick(count)] }
function fresh() { return "%v" next_name++ }
function define(name) { scope[count++] = name }
function line(text) { print indent text }

function slot(    name) {
    name = fresh()
    line(name " = arith.constant " pick(4) " : index")
    return name
}

function call(    name, callee) {
    name = fresh()
    callee = pick(function_number)
    line(name ":2 = func.call @f" callee "(" value() ", " value() ", %m) : " signature)
    define(name "#0")
    define(name "#1")
}

function region(first, second,    outer) {
    outer = count
    indent = indent "  "
    if (first)
        define(first)
    if (second)
        define(second)
    ops(1 + pick(3))
    line("scf.yield " value() " : i32")
    indent = substr(indent, 3)
    count = outer
}

function condition(    name) {
    name = fresh()
    line(name " = arith.cmpi slt, " value() ", " value() " : i32")
    return name
}

function op(    kind, name, at, counter, carried) {
    kind = pick(length(indent) < 6 ? 10 : 8)
    name = fresh()
    if (kind < 3) {
        line(name " = arith." arithmetic[1 + pick(4)] " " value() ", " value() " : i32")
    } else if (kind == 3) {
        line(name " = arith.constant " 1 + pick(99) " : i32")
    } else if (kind == 4) {
        at = slot()
        line(name " = memref.load %m[" at "] : memref<4xi32>")
    } else if (kind == 5 || kind < 8 && !function_number) {
        at = slot()
        line("memref.store " value() ", %m[" at "] : memref<4xi32>")
        return
    } else if (kind < 8) {
        call()
        return
    } else if (kind == 8) {
        at = condition()
        line(name " = scf.if " at " -> i32 {")
        region()
        line("} else {")
        region()
        line("}")
    } else {
        counter = fresh()
        carried = fresh()
        line(name " = scf.for " counter " = %one to %three step %one iter_args(" carried " = " \
             value() ") -> i32 : i32 {")
        region(counter, carried)
        line("}")
    }
    define(name)
}

function ops(number) {
    while (number--)
        op()
}

function finish() {
    ops(1 + pick(4))
    line("return " scope[count - 1] ", " value() " : i32, i32")
}

function blocks(    outer, test) {
    test = condition()
    line("cf.cond_br " test ", ^early, ^late(" value() " : i32)")
    outer = count
    print "^early:"
    finish()
    count = outer
    print "^late(%passed: i32):"
    define("%passed")
}

BEGIN {
    state = seed * 7919 + 1
    split("addi subi muli xori", arithmetic)
    signature = "(i32, i32, memref<4xi32>) -> (i32, i32)"
    indent = "  "
    for (function_number = 0; function_number < 4; function_number++) {
        print "func.func private @f" function_number "(%a: i32, %b: i32, %m: memref<4xi32>) -> (i32, i32) {"
        count = next_name = 0
        line("%one = arith.constant 1 : i32")
        line("%three = arith.constant 3 : i32")
        define("%a")
        define("%b")
        ops(4 + pick(6))
        if (!pick(3))
            blocks()
        finish()
        print "}"
    }
    print "func.func @main() -> i32 {"
    line("%m = memref.alloca() : memref<4xi32>")
    line("%s0 = arith.constant 31 : i32")
    for (i = 0; i < 4; i++) {
        line("%i" i " = arith.constant " i " : index")
        line("memref.store %s0, %m[%i" i "] : memref<4xi32>")
    }
    for (i = 0; i < 4; i++) {
        line("%k" i " = arith.constant " 2 + pick(999) " : i32")
        line("%r" i ":2 = call @f" i "(%k" i ", %s" i ", %m) : " signature)
        line("%l" i " = memref.load %m[%i" i "] : memref<4xi32>")
        line("%t" i " = arith.muli %s" i ", %s0 : i32")
        line("%u" i " = arith.addi %r" i "#0, %l" i " : i32")
        line("%w" i " = arith.xori %t" i ", %r" i "#1 : i32")
        line("%s" i + 1 " = arith.addi %u" i ", %w" i " : i32")
    }
    line("return %s4 : i32")
    print "}"
}
