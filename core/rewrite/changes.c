/* Changes ops' records. The commit finds text for them. */
#include "core/dialect/registry.h"
#include "core/dialect/values.h"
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

static struct record *change_whole_record(struct rewriter *rewriter, struct op *op,
                                          const char *purpose)
{
    op_complete_record(rewriter->document, op, purpose);
    return change_record(rewriter, op, purpose);
}

static void drop_operands(struct rewriter *rewriter, struct op *op)
{
    const char *purpose = "leave out the operands";
    change_whole_record(rewriter, op, purpose)->operand_count = 0;
    for (size_t i = 0; i < op->use_count; i++)
        use_drop(&op_uses(op)[i]);
    if (!op_written_record(rewriter->document, op)->spelling->operand_cuts.count)
        use_generic_form(rewriter, op, purpose);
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

static void drop_regions(struct rewriter *rewriter, struct op *op)
{
    struct record *record = change_whole_record(rewriter, op, "leave out the regions");
    struct record_region *regions =
        arena_array(rewriter->context, record->region_count, sizeof *regions);
    for (size_t i = 0; i < record->region_count; i++)
        regions[i].index = NO_INDEX;
    record->regions = regions;
    const struct named_attribute *visibility =
        record_attribute(rewriter->context, record, TEXT("sym_visibility"));
    if (op_has_trait(rewriter->document, op, TRAIT_PRIVATE_DECLARATION) &&
        (!visibility || text_is(visibility->value, "\"public\"")))
        rewriter_set_visibility(rewriter, op, TEXT("private"));
}

static void set_result_types(struct rewriter *rewriter, struct op *op, struct text_list types)
{
    const char *purpose = "set the result types";
    struct record *record = change_whole_record(rewriter, op, purpose);
    struct record_value *results = arena_array(rewriter->context, types.count, sizeof *results);
    for (uint32_t i = 0; i < types.count; i++)
        results[i] = (struct record_value){.type = types.items[i], .index = i};
    if (types.count != record->result_count)
        use_generic_form(rewriter, op, purpose);
    record->results = results;
    record->result_count = types.count;
}

/* `target` is `op`, or a copy that may already lack some of it. */
void change_by_options(struct rewriter *rewriter, const struct op *op, struct op *target,
                       struct clone_options options)
{
    op_written_record(rewriter->document, op);
    const struct record *record = op_record(rewriter->document, op);
    if (!options.clones_operands && record->operand_count)
        drop_operands(rewriter, target);
    if (!options.clones_regions && record->region_count) {
        drop_regions(rewriter, target);
        FOR_EACH_REGION_OUTLINE (region, op)
            op_edit(rewriter->document, target)->dropped_regions =
                text_between(op_region_outlines(op)->start, region->end);
    }
    if (options.has_result_types) {
        set_result_types(rewriter, target, options.result_types);
        op_edit(rewriter->document, target)->has_new_results |=
            target->result_count != op->result_count;
        if (target->result_count != op->result_count)
            name_unnamed_results(rewriter, target);
    }
}

/* Results are allocated with their op, so another number of them takes another op. */
static struct op *copy_in_place(struct rewriter *rewriter, struct op *op, size_t result_count)
{
    struct document *document = rewriter->document;
    op_written_record(document, op);
    note_edit(rewriter);
    struct op *copy = copy_op(rewriter, op, result_count);
    block_insert(op->parent, op, copy);
    op_mark_dirty(op_parent(op));
    link_copies(rewriter, NULL);
    if (op->flags & OP_INSERTED)
        log_displaced(rewriter, copy);
    if (op->flags & OP_INSERTED && op_has_symbol(op))
        VECTOR_PUSH(rewriter->context, &rewriter->log.report.moved, copy);
    if (op_regions(op)) {
        op_extra(copy)->regions = op_regions(op);
        op_extra(op)->regions = NULL;
        symbol_forget_scopes(document);
    }
    FOR_EACH_REGION (region, copy)
        region->parent = copy;
    if (op_has_symbol(op)) {
        symbol_leave(document, op);
        symbol_enter(document, copy);
        rewriter_replace_symbol_uses(rewriter, op, copy, NULL);
    }
    drop_references(document, op);
    op->flags |= OP_ERASED;
    return copy;
}

static void erase_contents(struct rewriter *rewriter, struct op *op)
{
    struct document *document = rewriter->document;
    for (struct op *inner = walk_next(op, op); inner; inner = walk_past(inner, op))
        drop_references(document, inner);
    for (struct op *inner = walk_next(op, op), *next; inner; inner = next) {
        next = walk_next(inner, op);
        inner->flags |= OP_ERASED;
    }
    op_extra(op)->regions = NULL;
    if (op_is_symbol(op))
        FOR_EACH_SYMBOL_USE (use, document, op)
            if (use->inner && use->inner->symbol)
                fail_with_note(rewriter->context, op_place(document, op), symbol_use_place(use),
                               "it is used here",
                               "cannot leave out the regions while '%.*s' is used",
                               TEXT_SHOWN(use->path));
}

struct op *rewriter_apply_options(struct rewriter *rewriter, struct op *op,
                                  struct clone_options options)
{
    if (options.clones_regions && options.clones_operands && !options.has_result_types)
        return op;
    if (op_has_symbol(op))
        symbol_uses_build(rewriter->document);
    size_t count = options.has_result_types ? options.result_types.count : op->result_count;
    const struct record_value *results = op_present_record(rewriter->document, op)->results;
    struct op *target = count == op->result_count ? op : copy_in_place(rewriter, op, count);
    change_by_options(rewriter, op, target, options);
    if (!options.clones_regions && op_regions(target))
        erase_contents(rewriter, target);
    for (size_t i = 0; options.has_result_types && i < op->result_count; i++) {
        struct value *result = op_result(op, i);
        if (target != op) {
            rewriter_replace_uses(rewriter, result, i < count ? op_result(target, i) : NULL,
                                  TYPES_MAY_DIFFER, NULL);
            continue;
        }
        log_replacement(rewriter, results[i].type, result, TYPES_MAY_DIFFER);
        FOR_EACH_USE (use, result)
            use_mark_rewritten(use);
    }
    if (target != op)
        op_unlink(op);
    return target;
}
