/* Changes the attributes in ops' records. */
#include "core/rewrite/internal.h"
#include "core/syntax/printing.h"
#include "core/syntax/quoting.h"

/* `list` with `removed` entries from `at` on replaced by `entry`, which may be null. */
static struct attribute_list spliced(struct context *context, struct attribute_list list, size_t at,
                                     size_t removed, const struct named_attribute *entry)
{
    struct named_attribute *items = arena_array(context, list.count + 1, sizeof *items);
    size_t count = 0;
    for (size_t i = 0; i <= list.count; i++) {
        if (i == at && entry)
            items[count++] = *entry;
        if (i < list.count && (i < at || i >= at + removed))
            items[count++] = list.items[i];
    }
    return (struct attribute_list){items, count};
}

/* The list that holds `key` and the place there; or else the end of the attributes. */
static struct attribute_list *find_entry(struct context *context, struct record *record,
                                         struct text key, size_t *at)
{
    const struct named_attribute *entry = attribute_find(context, record->properties, key);
    struct attribute_list *list = entry ? &record->properties : &record->attributes;
    if (!entry)
        entry = attribute_find(context, *list, key);
    *at = entry ? (size_t)(entry - list->items) : list->count;
    return list;
}

void record_set_entry(struct context *context, struct record *record, struct text key,
                      const struct named_attribute *entry)
{
    size_t at;
    struct attribute_list *list = find_entry(context, record, key, &at);
    *list = spliced(context, *list, at, 1, entry);
}

static bool names_symbols(struct document *document, struct text text)
{
    reference_vector paths = {0};
    if (text.start)
        text_symbol_paths(document, text, &paths);
    bool has_some = paths.count != 0;
    VECTOR_RELEASE(document->context, &paths);
    return has_some;
}

static void replace_references(struct document *document, struct op *op, struct text key,
                               struct text value)
{
    const struct named_attribute *entry =
        record_attribute(document->context, op_spelled_record(document, op), key);
    struct text written = entry ? entry->value : NO_TEXT;
    if (!symbol_uses_are_built(document) && !names_symbols(document, written) &&
        !names_symbols(document, value))
        return;
    symbol_uses_build(document);
    symbol_uses_replace(document, op, written, value);
}

static void set_entry(struct context *context, struct record *record,
                      const struct record_change *change)
{
    const struct named_attribute *old = record_attribute(context, record, change->key);
    struct named_attribute entry = {old ? old->key : quoted_if_needed(context, change->key),
                                    change->value};
    record_set_entry(context, record, change->key, &entry);
}

void rewriter_set_attribute(struct rewriter *rewriter, struct op *op, struct text key,
                            struct text value)
{
    change_shared_record(rewriter, op,
                         (struct record_change){set_entry, "set an attribute", key, value});
    replace_references(rewriter->document, op, key, value);
}

static void remove_entry(struct context *context, struct record *record,
                         const struct record_change *change)
{
    record_set_entry(context, record, change->key, NULL);
}

void rewriter_remove_attribute(struct rewriter *rewriter, struct op *op, struct text key)
{
    change_shared_record(rewriter, op,
                         (struct record_change){remove_entry, "remove an attribute", .key = key});
    replace_references(rewriter->document, op, key, NO_TEXT);
}

/* It goes after the name, where MLIR prints it. Public is what none means. */
void rewriter_set_visibility(struct rewriter *rewriter, struct op *op, struct text visibility)
{
    struct named_attribute entry = {
        TEXT("sym_visibility"),
        arena_format(rewriter->context, "\"%.*s\"", TEXT_SHOWN(visibility))};
    rewriter_remove_attribute(rewriter, op, entry.key);
    struct record *record = change_record(rewriter, op, "set the visibility");
    size_t at;
    struct attribute_list *list = find_entry(rewriter->context, record, TEXT("sym_name"), &at);
    if (!record->is_complete || !text_is(visibility, "public"))
        *list = spliced(rewriter->context, *list, at + (at < list->count), 0, &entry);
}

void set_dictionaries(struct rewriter *rewriter, struct op *op, struct text key,
                      struct text_list dictionaries)
{
    bool has_entries = false;
    for (size_t i = 0; i < dictionaries.count; i++)
        has_entries |= !text_is(dictionaries.items[i], "{}");
    if (!has_entries) {
        rewriter_remove_attribute(rewriter, op, key);
        return;
    }
    struct buffer out = {.context = rewriter->context};
    buffer_byte(&out, '[');
    append_types(&out, dictionaries.items, dictionaries.count);
    buffer_byte(&out, ']');
    rewriter_set_attribute(rewriter, op, key, buffer_finish(&out));
}

void rewriter_replace_text(struct rewriter *rewriter, struct op *op, struct text original,
                           struct text replacement)
{
    if (op != rewriter->document->root || edits_document(rewriter))
        op_patch(rewriter->document, op, original, replacement)->is_repeated = true;
}

void rewriter_replace_data(struct rewriter *rewriter, struct op *op, struct text original,
                           const struct deferred *replacement)
{
    struct patch *patch = op_patch(rewriter->document, op, original, TEXT(""));
    patch->is_repeated = true;
    patch->deferred = arena_copy(rewriter->context, replacement, 1, replacement->size);
}
