/* A call, a return or a branch that a rule makes must pass what its receiver takes. */
#include "core/dialect/function_type.h"
#include "core/dialect/values.h"
#include "core/ir/symbol_table.h"
#include "core/pattern/checks.h"

struct passing_check {
    struct fitter *fitter;
    struct document *document, *scratch;
    const struct op *root;
    const struct program *program;
};

/* A dialect may have spellings of one type that only it knows to be equal. */
static bool surely_differ(const struct passing_check *check, struct text given, struct text wanted,
                          bool may_lack_prefix)
{
    return given.length && wanted.length && !texts_mean_alike(check->fitter, given, wanted) &&
           !(*given.start == '!' && (*wanted.start == '!' || may_lack_prefix));
}

static struct text type_objection(const struct passing_check *check, struct text given,
                                  struct text wanted, struct text receiver)
{
    return arena_format(check->document->context,
                        "the replacement would have '%.*s' where '%.*s' has '%.*s'",
                        TEXT_SHOWN(given), TEXT_SHOWN(receiver), TEXT_SHOWN(wanted));
}

static struct text count_objection(const struct passing_check *check, struct text receiver)
{
    return arena_format(check->document->context,
                        "the replacement would have another number of values than '%.*s' has",
                        TEXT_SHOWN(receiver));
}

static struct text compare_types(const struct passing_check *check,
                                 const struct record_value *given, size_t count,
                                 const text_vector *wanted, bool is_llvm, struct text receiver)
{
    if (count != wanted->count)
        return count_objection(check, receiver);
    for (size_t i = 0; i < count; i++)
        if (surely_differ(check, given[i].type, wanted->items[i], is_llvm))
            return type_objection(check, given[i].type, wanted->items[i], receiver);
    return NO_TEXT;
}

/* For the record of a call, or else of a return. */
static struct text compare_with_function(const struct passing_check *check,
                                         const struct record *record, bool is_call,
                                         const struct op *function)
{
    struct document *document = check->document;
    struct function_type type;
    if (!record->is_complete || !op_is_symbol(function) ||
        !function_type_of(document, op_record(document, function), &type))
        return NO_TEXT;
    struct text name = op_symbol_token(document, function);
    size_t count = is_call && type.is_variadic && record->operand_count > type.inputs.count
                       ? type.inputs.count
                       : record->operand_count;
    struct text objection = compare_types(
        check, record->operands, count, is_call ? &type.inputs : &type.results, type.is_llvm, name);
    if (is_call && !objection.start)
        objection = compare_types(check, record->results, record->result_count, &type.results,
                                  type.is_llvm, name);
    VECTOR_RELEASE(document->context, &type.inputs);
    VECTOR_RELEASE(document->context, &type.results);
    return objection;
}

/* Where the root disagrees too, its dialect passes values in some way of its own. */
static struct text object_to_function(const struct passing_check *check, const struct op *op,
                                      bool is_call, const struct op *function, bool is_root_alike)
{
    if (is_root_alike &&
        compare_with_function(check, op_record(check->document, check->root), is_call, function)
            .start)
        return NO_TEXT;
    return compare_with_function(check, op_written_record(check->scratch, op), is_call, function);
}

static const struct op *callee_of(const struct passing_check *check, struct document *document,
                                  const struct op *op)
{
    struct text path = op_has_trait(document, op, TRAIT_CALL) ? op_callee(document, op) : NO_TEXT;
    return path.start ? symbol_lookup_path(check->document, check->root, path) : NULL;
}

/* Another rule may be about to change the callee. */
static struct text object_to_call(const struct passing_check *check, const struct op *op)
{
    const struct op *callee = callee_of(check, check->scratch, op);
    if (!callee || program_may_match(check->program, op_name(check->document, callee)->text))
        return NO_TEXT;
    return object_to_function(check, op, true, callee,
                              callee == callee_of(check, check->document, check->root));
}

/* Whether custom form lists a value after the `count` from `first` on, which follow `label`. */
static bool lists_more(const struct passing_check *check, struct text label,
                       const struct use *first, size_t count)
{
    const char *end = text_end(count ? use_text(check->scratch, first + count - 1) : label);
    const char *next = bytes_skip(end, BYTE_BLANK);
    return *next == (count ? ',' : '(') && *bytes_skip(next + 1, BYTE_BLANK) == '%';
}

/* The op's successors have the root's blocks. */
static struct text object_to_successor(const struct passing_check *check, const struct op *op,
                                       size_t index)
{
    const struct record *record = op_written_record(check->scratch, op);
    struct successor successor = op_extra(op)->successors[index];
    struct text label = label_name(successor.place);
    size_t count = successor.block->argument_count;
    const struct use *uses = successor_operands(op, index);
    if (!uses || (!(op->flags & OP_GENERIC) && lists_more(check, label, uses, count)))
        return count_objection(check, label);
    for (size_t i = 0; i < count; i++) {
        uint32_t number = record->operand_numbers[uses[i].index];
        struct text given = number != NO_INDEX ? record->operands[number].type : NO_TEXT;
        struct text wanted =
            value_declared_type(check->document, &successor.block->arguments[i].value);
        if (surely_differ(check, given, wanted, false))
            return type_objection(check, given, wanted, label);
    }
    return NO_TEXT;
}

/* Null unless the root has that successor, and plainly passes all its arguments. */
static struct block *block_of(const struct op *root, struct text label)
{
    for (size_t i = 0; i < op_successor_count(root); i++) {
        struct successor successor = op_extra(root)->successors[i];
        if (successor.block && text_equal(label, label_name(successor.place)))
            return successor_operands(root, i) ? successor.block : NULL;
    }
    return NULL;
}

static struct text object_to_branch(const struct passing_check *check, const struct op *op)
{
    bool is_known = op_name(check->scratch, op)->definition &&
                    op_written_record(check->scratch, op)->is_complete;
    for (size_t i = 0; i < op_successor_count(op); i++) {
        struct successor *successor = &op_extra(op)->successors[i];
        successor->block = block_of(check->root, label_name(successor->place));
        is_known &= successor->block != NULL;
    }
    struct text objection = NO_TEXT;
    for (size_t i = 0; is_known && !objection.start && i < op_successor_count(op); i++)
        objection = object_to_successor(check, op, i);
    return objection;
}

bool passes_values(const struct document *scratch, const struct op *op)
{
    return op_has_trait(scratch, op, TRAIT_CALL | TRAIT_RETURN) || op_successor_count(op);
}

struct text object_to_passing(const struct checker *checker, const struct instance *instance,
                              const struct probe *probe, const struct program *program)
{
    struct document *document = checker->memory.document;
    struct passing_check check = {instance->fitter, document, checker->scratch, instance->root,
                                  program};
    const struct op *parent = op_parent(instance->root);
    struct text objection = NO_TEXT;
    for (struct op *top = probe->first; top && !objection.start; top = top->next) {
        if (op_successor_count(top))
            objection = object_to_branch(&check, top);
        else if (op_has_trait(check.scratch, top, TRAIT_RETURN))
            objection = object_to_function(&check, top, false, parent,
                                           op_is_return(document, instance->root));
        /* In a table that the rule makes, a name may mean another symbol. */
        for (struct op *op = top; op && !objection.start;
             op = op_is_symbol_table(check.scratch, op) ? walk_past(op, top) : walk_next(op, top))
            objection = object_to_call(&check, op);
    }
    return objection;
}
