/* Changes ops' records. The commit finds text for them. */
#include "core/dialect/registry.h"
#include "core/rewrite/internal.h"

static void log_change(struct rewriter *rewriter, struct change change)
{
    struct log *log = &rewriter->log;
    if (log->changes.count == UINT32_MAX)
        fail_no_memory(rewriter->context);
    VECTOR_PUSH(rewriter->context, &log->changes, change);
    change.op->annex.edits->change_number = (uint32_t)log->changes.count;
}

static struct change *change_of(struct rewriter *rewriter, const struct op *op)
{
    return &rewriter->log.changes.items[op->annex.edits->change_number - 1];
}

/* The changed record is the spelled one until something is put in its place. */
static struct op_edits *begin_change(struct rewriter *rewriter, struct op *op, const char *purpose)
{
    const struct record *spelled = op_record(rewriter->document, op);
    struct op_edits *edits = op_edit(rewriter->document, op);
    if (!edits->record) {
        if (op->flags & OP_SUBSTITUTED) {
            struct record *copy = arena_copy(rewriter->context, spelled, 1, sizeof *copy);
            substitute_record(rewriter, op, copy);
            spelled = copy;
        }
        edits->spelled = edits->record = (struct record *)spelled;
        edits->shares_record = true;
        log_change(rewriter, (struct change){op, NULL});
    }
    note_edit(rewriter);
    change_of(rewriter, op)->purpose = purpose;
    return edits;
}

struct record *change_record(struct rewriter *rewriter, struct op *op, const char *purpose)
{
    struct op_edits *edits = begin_change(rewriter, op, purpose);
    if (edits->shares_record)
        edits->record = arena_copy(rewriter->context, edits->record, 1, sizeof *edits->record);
    edits->shares_record = false;
    return edits->record;
}

/* The last change of its kind to one shared record. */
struct transition {
    struct record_change change;
    struct record *result;
};

void change_shared_record(struct rewriter *rewriter, struct op *op, struct record_change change)
{
    struct context *context = rewriter->context;
    struct op_edits *edits = begin_change(rewriter, op, change.purpose);
    if (!edits->shares_record || op_has_symbol(op)) {
        change.apply(context, change_record(rewriter, op, change.purpose), &change);
        return;
    }
    void **place = map_place(context, &rewriter->log.transitions, edits->record, 0);
    struct transition *last = *place;
    if (!last || last->change.apply != change.apply || !text_equal(last->change.key, change.key) ||
        !text_equal(last->change.value, change.value)) {
        struct transition next = {change,
                                  arena_copy(context, edits->record, 1, sizeof(struct record))};
        *place = last = arena_copy(context, &next, 1, sizeof next);
        change.apply(context, last->result, &change);
    }
    edits->record = last->result;
}

void copy_change(struct rewriter *rewriter, const struct op *op, struct op *clone)
{
    struct context *context = rewriter->context;
    struct op_edits *edits = clone->annex.edits =
        arena_copy(context, op->annex.edits, 1, sizeof *edits);
    if (edits->prints_generic)
        VECTOR_PUSH(context, &rewriter->log.generic, clone);
    void *substitution = map_get(&rewriter->log.substitutions, op);
    if (substitution)
        map_put(context, &rewriter->log.substitutions, clone, substitution);
    if (!edits->record)
        return;
    if (!edits->shares_record) {
        struct record *record = edits->record =
            arena_copy(context, edits->record, 1, sizeof *record);
        record->operands =
            arena_copy(context, record->operands, record->operand_count, sizeof *record->operands);
    }
    log_change(rewriter, (struct change){clone, change_of(rewriter, op)->purpose});
}

void set_operand_type(struct rewriter *rewriter, struct op *op, size_t number, struct text type)
{
    struct record *record = change_record(rewriter, op, "change the type of an operand");
    struct record_value *operands = (struct record_value *)record->operands;
    if (operands == op_edits(rewriter->document, op)->spelled->operands)
        operands = arena_copy(rewriter->context, operands, record->operand_count, sizeof *operands);
    operands[number].type = type;
    record->operands = operands;
}

void rewriter_erase_operand(struct rewriter *rewriter, struct use *use)
{
    change_record(rewriter, use_owner(use), "take an operand away");
    use_drop(use);
}

static void set_name(struct context *context, struct record *record,
                     const struct record_change *change)
{
    (void)context;
    record->name = change->value;
}

void rewriter_set_op_name(struct rewriter *rewriter, struct op *op, struct text name)
{
    const struct definition *definition =
        op_successor_count(op) ? registry_find(rewriter->document->registry, name) : NULL;
    if (definition && !(definition->traits & TRAIT_TERMINATOR))
        fail_at(rewriter->context, op_extra(op)->successors->place,
                "'%.*s' is no terminator, and cannot have a successor", TEXT_SHOWN(name));
    change_shared_record(rewriter, op,
                         (struct record_change){set_name, "change the name", .value = name});
}
