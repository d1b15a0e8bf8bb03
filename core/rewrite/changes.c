/* Changes ops' records. The commit finds text for them. */
#include "core/dialect/registry.h"
#include "core/rewrite/internal.h"

static void log_change(struct rewriter *rewriter, struct change change)
{
    struct log *log = &rewriter->log;
    VECTOR_PUSH(rewriter->context, &log->changes, change);
    map_put_size(rewriter->context, &log->change_numbers, change.op, log->changes.count);
}

static struct change *change_of(struct rewriter *rewriter, const struct op *op)
{
    return &rewriter->log.changes.items[map_get_size(&rewriter->log.change_numbers, op) - 1];
}

struct record *change_record(struct rewriter *rewriter, struct op *op, const char *purpose)
{
    struct op_edits *edits = op_edit(rewriter->document, op);
    if (!edits->record) {
        struct record *spelled =
            arena_copy(rewriter->context, op_record(rewriter->document, op), 1, sizeof *spelled);
        substitute_record(rewriter, op, spelled);
        edits->record = arena_copy(rewriter->context, spelled, 1, sizeof *spelled);
        edits->spelled = spelled;
        log_change(rewriter, (struct change){op, NULL});
    }
    note_edit(rewriter);
    change_of(rewriter, op)->purpose = purpose;
    return edits->record;
}

void copy_change(struct rewriter *rewriter, const struct op *op, struct op *clone)
{
    struct context *context = rewriter->context;
    struct op_edits *edits =
        arena_copy(context, op_edits(rewriter->document, op), 1, sizeof *edits);
    map_put(context, &rewriter->document->edits, clone, edits);
    if (edits->prints_generic)
        VECTOR_PUSH(context, &rewriter->log.generic, clone);
    void *substitution = map_get(&rewriter->log.substitutions, op);
    if (substitution)
        map_put(context, &rewriter->log.substitutions, clone, substitution);
    if (!edits->record)
        return;
    struct record *record = edits->record = arena_copy(context, edits->record, 1, sizeof *record);
    record->operands =
        arena_copy(context, record->operands, record->operand_count, sizeof *record->operands);
    struct change change = *change_of(rewriter, op);
    change.op = clone;
    log_change(rewriter, change);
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

void rewriter_set_op_name(struct rewriter *rewriter, struct op *op, struct text name)
{
    const struct definition *definition = registry_find(rewriter->document->registry, name);
    if (op_successor_count(op) && definition && !(definition->traits & TRAIT_TERMINATOR))
        fail_at(rewriter->context, op_extra(op)->successors->place,
                "'%.*s' is no terminator, and cannot have a successor", TEXT_SHOWN(name));
    change_record(rewriter, op, "change the name")->name = name;
}
