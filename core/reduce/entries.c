#include "core/reduce/entries.h"

#include "core/dialect/conventions.h"
#include "core/dialect/values.h"
#include "core/ir/symbol_uses.h"
#include "core/syntax/quoting.h"

/* From the least likely entry to the likeliest. */
enum rank {
    RANK_NONE,
    RANK_PRIVATE,
    RANK_CALLED,
    RANK_UNCALLED,
    RANK_MAIN,
};

static bool has_body(struct document *document, const struct op *op)
{
    return op_is_symbol(op) && op_regions(op) && op_regions(op)->first &&
           op_is_function(document, op);
}

static enum rank rank_of(struct document *document, const struct op *op)
{
    if (!has_body(document, op))
        return RANK_NONE;
    if (text_is(op_symbol(document, op), "main"))
        return RANK_MAIN;
    if (op_is_private(document, op))
        return RANK_PRIVATE;
    return symbol_use_first_live(symbol_first_use(document, op)) ? RANK_CALLED : RANK_UNCALLED;
}

/* Its name and the canonical types of its arguments, in the arena of `context`. */
static struct text signature_of(struct context *context, struct document *document,
                                const struct op *function)
{
    struct buffer out = {.context = context};
    append_symbol(&out, op_symbol(document, function));
    const struct block *entry = op_regions(function)->first;
    for (size_t i = 0; i < entry->argument_count; i++) {
        struct text type = value_type(document, &entry->arguments[i].value);
        buffer_byte(&out, ',');
        if (type.start)
            append_canonical(&out, &document->aliases, type, 0, function->start);
    }
    return buffer_finish(&out);
}

struct entries entries_find(struct context *context, struct document *input)
{
    struct entries entries = {0};
    enum rank best = RANK_PRIVATE;
    FOR_EACH_NESTED_OP (op, input->root) {
        enum rank rank = rank_of(input, op);
        best = rank > best ? rank : best;
    }
    FOR_EACH_NESTED_OP (op, input->root)
        if (rank_of(input, op) == best)
            intern(context, &entries.names, arena_text(context, op_symbol(input, op)));
    FOR_EACH_NESTED_OP (op, input->root)
        if (is_entry(&entries, input, op))
            intern(context, &entries.signatures, signature_of(context, input, op));
    return entries;
}

bool is_entry(const struct entries *entries, struct document *document, const struct op *op)
{
    return op_is_symbol(op) &&
           interner_find(document->context, &entries->names, op_symbol(document, op)) &&
           has_body(document, op);
}

bool entries_are_kept(const struct entries *entries, struct document *document)
{
    struct context *context = document->context;
    bool has_one = false;
    for (size_t i = 0; i < document->parsed_symbols.count; i++) {
        const struct op *op = document->parsed_symbols.items[i];
        if (!is_entry(entries, document, op))
            continue;
        if (!interner_find(context, &entries->signatures, signature_of(context, document, op)))
            return false;
        has_one = true;
    }
    return has_one || entries->names.entries.count != 1;
}
