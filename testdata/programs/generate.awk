# Prints a program with side effects whose @main returns a checksum, and writes edits of it to a
# file, one a line: a kind, the value that @main must then return, and the arguments.
#
#   awk -v seed=N -v edits=FILE -f generate.awk
#
# Every buffer has two cells, and is filled before anything reads it.

# The same numbers in every awk.
function pick(limit) {
    state = (state * 1103 + 12347) % 1048573
    return int(state / 16) % limit
}

function fresh() { return "%v" names++ }
function number() { return numbers[number_count - 1 - pick(number_count < 6 ? number_count : 6)] }
function buffer() { return buffers[pick(2) ? pick(buffer_count) : buffer_count - 1] }
function cell(name) { return name "[%i" pick(2) "] : " BUFFER }
function new_number(name) { numbers[number_count++] = name }
function new_buffer(name) { buffers[buffer_count++] = name }

function line(text) {
    print indent text
    lines++
}

# An op that an edit may pick. The ops of each block are kept by their lines.
function op(text) {
    line(text)
    block_lines[block, block_sizes[block]++] = lines
    touches_memory[lines] = text ~ /load|store|call|scf/
    if (text ~ /func.call @/)
        call_lines[call_count++] = lines
}

function define(text,    name) {
    name = fresh()
    op(name " = " text)
    return name
}

function condition() { return define("arith.cmpi slt, " number() ", " number() " : i32") }

# Each store has a number of its own, so that a lost or misplaced one shows.
function store(place,    name) {
    name = fresh()
    line(name " = arith.addi " number() ", %k" pick(2) " : i32")
    new_number(name)
    op("memref.store " name ", " place)
}

function allocate(kind,    name) {
    name = define("memref." kind "() : " BUFFER)
    store(name "[%i0] : " BUFFER)
    store(name "[%i1] : " BUFFER)
    return name
}

function view(    loose) {
    loose = define("memref.cast " buffer() " : " BUFFER " to memref<?xi32>")
    new_buffer(define("memref.reinterpret_cast " loose " to offset: [0], sizes: [2], strides: [1]" \
                      " : memref<?xi32> to " BUFFER))
}

# A call through a value hides its callee.
function call_of(callee, signature) {
    if (pick(3))
        return "func.call " callee
    return "func.call_indirect " define("func.constant " callee " : " signature)
}

function call(    start, name) {
    start = call_of("@f" pick(function_number), SIGNATURE)
    name = fresh()
    op(name ":2 = " start "(" number() ", " buffer() ", " buffer() ") : " SIGNATURE)
    new_number(name "#0")
    new_buffer(name "#1")
}

# A region yields a number and a buffer, which is none of its own stack memory.
function region(own_number, own_buffer,    outer_block, outer_numbers, outer_buffers, yielded) {
    outer_block = block
    outer_numbers = number_count
    outer_buffers = buffer_count
    block = ++blocks
    indent = indent "  "
    if (own_number) {
        new_number(own_number)
        new_buffer(own_buffer)
    }
    yielded = buffer()
    ops(2 + pick(2))
    if (!pick(3))
        yielded = allocate("alloc")
    line("scf.yield " numbers[number_count - 1] ", " yielded " : i32, " BUFFER)
    indent = substr(indent, 3)
    block = outer_block
    number_count = outer_numbers
    buffer_count = outer_buffers
}

function structured(is_loop,    name, own_number, own_buffer, header) {
    name = fresh()
    if (is_loop) {
        own_number = fresh()
        own_buffer = fresh()
        header = "scf.for " fresh() " = %i0 to %i2 step %i1 iter_args(" own_number " = " number() \
                 ", " own_buffer " = " buffer() ")"
    } else {
        header = "scf.if " condition()
    }
    op(name ":2 = " header " -> (i32, " BUFFER ") {")
    region(own_number, own_buffer)
    if (!is_loop) {
        line("} else {")
        region()
    }
    line("}")
    new_number(name "#0")
    new_buffer(name "#1")
}

function any_op(    kind) {
    kind = pick(length(indent) < 4 ? 20 : 18)
    if (kind < 2)
        new_number(define("arith." ARITHMETIC[1 + pick(3)] " " number() ", " number() " : i32"))
    else if (kind < 6)
        new_number(define("memref.load " cell(buffer())))
    else if (kind < 9)
        store(cell(buffer()))
    else if (kind == 9)
        new_buffer(allocate(pick(3) ? "alloca" : "alloc"))
    else if (kind == 10)
        new_buffer(define("memref.get_global @g" pick(2) " : " BUFFER))
    else if (kind == 11)
        view()
    else if (kind == 12)
        new_buffer(define("arith.select " condition() ", " buffer() ", " buffer() " : " BUFFER))
    else if (kind < 15 && function_number)
        call()
    else if (kind < 18)
        new_number(define(call_of("@swap", "(i32) -> i32") "(" number() ") : (i32) -> i32"))
    else
        structured(kind == 18)
}

function ops(count) {
    while (count--)
        any_op()
}

function begin_function(header) {
    indent = ""
    line("func.func " header " {")
    indent = "  "
    block = ++blocks
    names = number_count = buffer_count = 0
    line("%i0 = arith.constant 0 : index")
    line("%i1 = arith.constant 1 : index")
    line("%i2 = arith.constant 2 : index")
    line("%k0 = arith.constant " 2 + pick(97) " : i32")
    line("%k1 = arith.constant " 101 + pick(97) " : i32")
    new_number("%k0")
}

function end_function() {
    indent = ""
    line("}")
}

# A branch that leads back, with a buffer as a block argument.
function loop_of_blocks() {
    line("cf.br ^again(%i0, %q : index, " BUFFER ")")
    line("^again(%round: index, %passed: " BUFFER "):")
    block = ++blocks
    has_blocks = 1
    new_buffer("%passed")
    ops(3)
    line("%next = arith.addi %round, %i1 : index")
    line("%more = arith.cmpi slt, %next, %i2 : index")
    line("cf.cond_br %more, ^again(%next, %p : index, " BUFFER "), ^done")
    line("^done:")
    block = ++blocks
}

# Its effect shows in none of its operands.
function swap() {
    begin_function("private @swap(%new: i32) -> i32")
    op("%g = memref.get_global @g0 : " BUFFER)
    op("%old = memref.load %g[%i0] : " BUFFER)
    op("memref.store %old, %g[%i1] : " BUFFER)
    op("%sum = arith.addi %new, %k1 : i32")
    op("memref.store %sum, %g[%i0] : " BUFFER)
    line("return %old : i32")
    end_function()
}

function helper() {
    begin_function("private @f" function_number "(%a: i32, %p: " BUFFER ", %q: " BUFFER ")" \
                   " -> (i32, " BUFFER ")")
    new_number("%a")
    new_buffer("%p")
    new_buffer("%q")
    ops(3 + pick(3))
    if (!pick(4))
        loop_of_blocks()
    line("return " define("arith.addi " number() ", " numbers[number_count - 1] " : i32") ", " \
         (pick(2) ? "%p" : "%q") " : i32, " BUFFER)
    end_function()
}

function mix(total, name,    scaled) {
    scaled = fresh()
    line(scaled " = arith.muli " total ", %prime : i32")
    line((total = fresh()) " = arith.addi " scaled ", " name " : i32")
    return total
}

function main(    total, i, name) {
    begin_function("@main() -> i32")
    main_block = block
    new_buffer(define("memref.get_global @g0 : " BUFFER))
    new_buffer(allocate("alloca"))
    ops(12)
    line((total = "%prime") " = arith.constant 31 : i32")
    for (i = 0; i < number_count; i++)
        total = mix(total, numbers[i])
    for (i = 0; i < 2 * buffer_count; i++) {
        line((name = fresh()) " = memref.load " buffers[int(i / 2)] "[%i" i % 2 "] : " BUFFER)
        total = mix(total, loads[load_count++] = name)
    }
    line("return " total " : i32")
    end_function()
    return total
}

# The lines of some ops of one block, at most `stride` ops apart, each with the suffix. An op
# that touches memory is preferred.
function some_lines(count, stride, suffix,    from, at, step, list) {
    do
        from = pick(2) ? main_block : 1 + pick(blocks)
    while (block_sizes[from] < 3)
    for (at = pick(block_sizes[from] - 2); count-- && at < block_sizes[from]; at += step) {
        list = list "," block_lines[from, at] suffix
        step = 1 + pick(stride)
        if (!touches_memory[block_lines[from, at + step]])
            step = 1 + pick(stride)
    }
    return substr(list, 2)
}

function edit(kind, value, arguments) { print kind, value, arguments >edits }

function slice(value) {
    edit("slice", value, "-x @main/" value ":defs(memory) --keep-signature --return @main/" value)
}

function write_edits(total,    i) {
    for (i = 0; i < 6; i++)
        edit("outline", total, "--outline " some_lines(2 + pick(2), 1 + i))
    for (i = 0; i < 3; i++)
        edit("outline-each", total,
             "--outline --each " some_lines(2, 3, pick(2) ? ":defs(1)" : ":users(1)"))
    edit("inline", total, "--inline " (has_blocks ? "func.func/" : "") "func.call")
    if (call_count)
        edit("inline", total, "--generic --inline " call_lines[pick(call_count)])
    slice(loads[pick(load_count)])
    slice(number())
    edit("lowered", total, "--inline llvm.call[callee=@f" pick(2) "]")
    edit("lowered", total, "--outline @main/llvm.store:nth(" 1 + pick(4) "),@main/llvm.load:nth(1)")
}

BEGIN {
    state = seed * 7919 + 1
    split("addi subi muli", ARITHMETIC)
    BUFFER = "memref<2xi32>"
    SIGNATURE = "(i32, " BUFFER ", " BUFFER ") -> (i32, " BUFFER ")"
    for (function_number = 0; function_number < 2; function_number++)
        line("memref.global \"private\" @g" function_number " : " BUFFER " = dense<[" \
             1 + pick(50) ", " 51 + pick(50) "]>")
    swap()
    for (function_number = 0; function_number < 2; function_number++)
        helper()
    write_edits(main())
}
