#include "core/clone/attribute_change.h"

#include "core/dialect/constants.h"
#include "core/ir/op_references.h"
#include "core/syntax/literals.h"

/* An op without a definition may have an inherent attribute, whose key has no dialect, in a syntax
 * of its own. */
static void check_hidden_key(struct document *document, const struct op *op,
                             struct attribute_change change)
{
    if (change.removes)
        fail_undefined_op(document, op, "tell whether it has this attribute");
    if (document_warns_of(document, op_name(document, op)->text))
        warn_at(
            document->context, op_place(document, op),
            "'%.*s' has no definition, so '%.*s' goes into its dictionary, even if its own syntax "
            "gives it; name your compiler with --opt to be sure",
            TEXT_SHOWN(op_name(document, op)->text), TEXT_SHOWN(change.key));
}

/* As `dims` stands for `dimensions`. */
static void warn_of_keyword(struct document *document, const struct op *op,
                            const struct record *record, struct text key)
{
    const char *end = op_has_regions(op) ? op_region_outlines(op)->start : op->end;
    struct lexer lexer;
    lexer_init(&lexer, document->context, text_between(op_place(document, op), end));
    do
        lexer_next(&lexer);
    while (lexer.kind != TOKEN_END && !text_equal(lexer_text(&lexer), key));
    if (lexer.kind == TOKEN_END || !document_warns_of(document, key))
        return;
    struct buffer keys = {.context = document->context};
    for (size_t i = 0; i < record->properties.count; i++) {
        buffer_string(&keys, i ? ", " : ": ");
        buffer_append(&keys, record->properties.items[i].key);
    }
    warn_at(document->context, lexer.start,
            "this '%.*s' is a word of the custom form, and stays; the keys are those of generic "
            "form%.300s",
            TEXT_SHOWN(key), buffer_finish(&keys).start);
}

/* A number or a list keeps the type that the old value had. */
static struct text typed_like(struct document *document, struct text value, struct text old)
{
    struct context *context = document->context;
    struct typed_literal given = split_typed_literal(context, value);
    if (given.kind == LITERAL_ARRAY && text_starts_with(old, TEXT("array<"))) {
        struct text head = text_between(old.start, bytes_skip(old.start + 6, BYTE_IDENTIFIER));
        struct text items = text_trim((struct text){value.start + 1, given.literal.length - 2});
        return arena_format(context, "%.*s%s%.*s>", TEXT_SHOWN(head), items.length ? ": " : "",
                            (int)items.length, items.start);
    }
    struct text type = split_typed_literal(context, old).type;
    return type.start && !given.type.start &&
                   (given.kind == LITERAL_NUMBER || given.kind == LITERAL_ELEMENTS)
               ? attribute_of_type(document, value, type)
               : value;
}

static void warn_of_missing_symbols(struct document *document, const struct op *op,
                                    struct text value)
{
    reference_vector paths = {0};
    text_symbol_paths(document, value, &paths);
    for (size_t i = 0; i < paths.count; i++)
        if (!symbol_lookup_path(document, op, paths.items[i].text) &&
            document_warns_of(document, paths.items[i].text))
            warn_at(document->context, paths.items[i].text.start, "the input has no symbol '%.*s'",
                    TEXT_SHOWN(paths.items[i].text));
    VECTOR_RELEASE(document->context, &paths);
}

void change_attribute(struct rewriter *rewriter, struct op *op, struct attribute_change change)
{
    struct document *document = rewriter->document;
    const struct record *record = op_present_record(document, op);
    const struct named_attribute *old = record_attribute(rewriter->context, record, change.key);
    bool may_be_inherent = !old && !(op->flags & OP_GENERIC) && !text_has(change.key, '.');
    if (may_be_inherent && record->is_complete)
        warn_of_keyword(document, op, record, change.key);
    else if (may_be_inherent)
        check_hidden_key(document, op, change);
    if (change.value.start && text_has(change.value, '@'))
        warn_of_missing_symbols(document, op, change.value);
    if (old && old->value.start && change.value.start)
        change.value = typed_like(document, change.value, old->value);
    if (!change.removes)
        rewriter_set_attribute(rewriter, op, change.key, change.value);
    else if (old)
        rewriter_remove_attribute(rewriter, op, change.key);
}
