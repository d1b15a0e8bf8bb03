/* Spells the changed records. Of the ops that share one, the first is worked out, and the others
 * get its patches at their own places. */
#include "core/rewrite/internal.h"

/* Whether nothing but its shared record tells the op from its prototype. */
static bool is_plain(const struct op_edits *edits)
{
    return edits->shares_record && !edits->patches && !edits->prints_generic;
}

void spell_changes(struct rewriter *rewriter)
{
    struct document *document = rewriter->document;
    const struct log *log = &rewriter->log;
    struct map firsts = {0}; /* by record */
    for (size_t i = 0; i < log->changes.count; i++) {
        struct change change = log->changes.items[i];
        prefetch_ahead(change.op);
        const struct op_edits *edits = change.op->annex.edits;
        if (change.op->flags & OP_ERASED)
            continue;
        const struct record *record = is_plain(edits) ? edits->record : NULL;
        struct patch_model *first = record ? map_get(&firsts, record) : NULL;
        if (first && first->op->annex.edits->prints_generic) {
            use_generic_form(rewriter, change.op, change.purpose);
        } else if (!first || !op_repeat_patches(document, change.op, first)) {
            spell_change(rewriter, change);
            if (record && !first && edits->record == record)
                map_put(rewriter->context, &firsts, record,
                        arena_copy(rewriter->context,
                                   &(struct patch_model){change.op, .patches = edits->patches}, 1,
                                   sizeof *first));
        }
    }
    map_release(rewriter->context, &firsts);
}
