/* Changes a record as CloneOptions ask. */
#include "core/rewrite/internal.h"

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
    *op_decoded(target) = op_written_record(rewriter->document, op);
    target->flags |= OP_OWN_RECORD;
    const struct record *record = op_record(rewriter->document, op);
    if (!options.clones_operands && record->operand_count)
        drop_operands(rewriter, target);
    if (!options.clones_regions && record->region_count) {
        drop_regions(rewriter, target);
        struct text *dropped = ARENA_NEW(rewriter->context, struct text);
        FOR_EACH_REGION_OUTLINE (region, op) {
            *dropped = text_between(op_region_outlines(op)->start, region->end);
            op_edit(rewriter->document, target)->dropped_regions = dropped;
        }
    }
    if (options.has_result_types) {
        set_result_types(rewriter, target, options.result_types);
        op_edit(rewriter->document, target)->has_new_results |=
            target->result_count != op->result_count;
        if (target->result_count != op->result_count)
            name_unnamed_results(rewriter, target);
    }
}
