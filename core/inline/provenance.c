#include "core/inline/provenance.h"

#include "core/dialect/debug_info.h"
#include "core/dialect/inlined_attributes.h"
#include "core/ir/edits.h"
#include "core/syntax/locations.h"
#include "core/syntax/quoting.h"

struct provenance provenance_begin(struct rewriter *rewriter)
{
    const struct op *root = rewriter->document->root;
    bool has_scopes = document_has_inlined_attributes(rewriter->document);
    return (struct provenance){rewriter, may_hold_locations(op_text(root)), has_scopes,
                               has_scopes ? first_free_distinct(rewriter->document) : 0};
}

static struct text inside_location(struct text location)
{
    return text_trim(text_between(text_find(location, TEXT("(")) + 1, text_end(location) - 1));
}

/* `known` holds the new locations of this copy, by the old. */
static void locate_at_call(struct rewriter *rewriter, struct interner *known, struct op *op,
                           struct text call_location)
{
    struct text location = op_present_location(rewriter->document, op);
    if (!location.start)
        return;
    struct interned *entry = intern_entry(rewriter->context, known, location);
    if (!entry->data) {
        struct text callee = inside_location(location);
        struct text site =
            arena_format(rewriter->context, "loc(callsite(%.*s at %.*s))", (int)callee.length,
                         callee.start, (int)call_location.length, call_location.start);
        /* Only a whole location may name an alias that is defined later, as a dump's are. */
        if (text_has(site, '#'))
            site = arena_format(rewriter->context, "loc(%s)",
                                rewriter_define_alias(rewriter, TEXT("#loc"), site).start);
        entry->data = (void *)site.start;
    }
    rewriter_replace_text(rewriter, op, op_written_location(rewriter->document, op),
                          text_from(entry->data));
}

static void renew_scopes(struct rewriter *rewriter, struct scope_renewal *renewal, struct op *op)
{
    const struct record *record = op_present_record(rewriter->document, op);
    struct attribute_list lists[] = {record->properties, record->attributes};
    bool is_renewed = false;
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for (size_t j = 0; j < lists[i].count; j++) {
            struct named_attribute entry = lists[i].items[j];
            struct text value =
                entry.value.start ? inlined_attribute(renewal, entry.value) : NO_TEXT;
            if (value.start)
                rewriter_set_attribute(rewriter, op, unquote(rewriter->context, entry.key), value);
            is_renewed |= value.start != NULL;
        }
    }
    if (!is_renewed && !record->is_complete && op_may_hide_alias_scope(rewriter->document, op))
        fail_undefined_op(rewriter->document, op, "give the copy alias scopes of its own");
}

void mark_provenance(struct provenance *provenance, const struct op *call, const struct op *callee,
                     const op_vector *clones)
{
    struct rewriter *rewriter = provenance->rewriter;
    struct document *document = rewriter->document;
    struct text location =
        provenance->has_locations ? op_present_location(document, call) : NO_TEXT;
    struct subprogram subprogram;
    if (location.start)
        location = inside_location(location);
    else if (provenance->has_locations && op_subprogram(document, callee, &subprogram))
        location = TEXT("unknown"); /* LLVM rejects the callee's scope directly in the caller */
    struct scope_renewal renewal = {document, .next_distinct = &provenance->next_distinct};
    struct interner known = {0};
    for (size_t i = 0; (location.start || provenance->has_scopes) && i < clones->count; i++) {
        FOR_EACH_NESTED_OP (op, clones->items[i]) {
            if (location.start)
                locate_at_call(rewriter, &known, op, location);
            if (provenance->has_scopes)
                renew_scopes(rewriter, &renewal, op);
        }
    }
    interner_release(rewriter->context, &renewal.ids);
    interner_release(rewriter->context, &known);
}
