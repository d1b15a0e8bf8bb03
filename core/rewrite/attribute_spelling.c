/* Patches an op's text for its changed attributes. */
#include "core/dialect/definition.h"
#include "core/rewrite/lists.h"
#include "core/rewrite/spelling.h"
#include "core/syntax/literals.h"
#include "core/syntax/quoting.h"

static bool patch_visibility(const struct comparison *comparison,
                             const struct named_attribute *wanted)
{
    struct context *context = comparison->document->context;
    const struct record *written = comparison->written;
    struct text visibility = wanted ? unquote(context, wanted->value) : TEXT("public");
    struct text place = written->spelling->visibility;
    if (!place.start)
        return text_is(visibility, "public") &&
               !record_attribute(context, comparison->spelled, TEXT("sym_visibility"));
    const char *quote = written->spelling->quotes_visibility ? "\"" : "";
    if (text_is(visibility, "public") && written->is_complete)
        op_patch(
            comparison->document, comparison->op,
            (struct text){place.start, place.length + (place.length && *text_end(place) == ' ')},
            TEXT(""));
    else
        op_patch(comparison->document, comparison->op, place,
                 arena_format(context, "%s%.*s%s%s", quote, TEXT_SHOWN(visibility), quote,
                              place.length ? "" : " "));
    return true;
}

/* The entries that dictionaries lose, and those that the op's own one gains. */
struct entries {
    text_vector removed;
    struct buffer added;
};

static void append_entry(struct buffer *out, const struct named_attribute *entry)
{
    buffer_append(out, entry->key);
    buffer_string(out, entry->value.length ? " = " : "");
    buffer_append(out, entry->value);
}

/* The op's syntax takes this kind of attribute, and other types may follow from its type. */
static bool is_alike(const struct comparison *comparison, struct text old_value, struct text value)
{
    struct document *document = comparison->document;
    struct typed_literal before = split_typed_literal(document->context, old_value);
    struct typed_literal after = split_typed_literal(document->context, value);
    bool is_same_type =
        before.type.start && after.type.start
            ? types_equal(&document->aliases, before.type, after.type, old_value.start)
            : before.type.start == after.type.start;
    return is_same_type && before.kind == after.kind && before.kind != LITERAL_OTHER;
}

/* The parser of a function or a global adds such a property even where its keyword is left out, so
 * the dictionary would repeat it. */
static bool is_keyword_of_symbol(const struct comparison *comparison, struct text key)
{
    const struct op *op = comparison->op;
    const struct rule *rule =
        op_is_symbol(op) && !(op->flags & OP_GENERIC)
            ? definition_rule(op_name(comparison->document, op)->definition, RULE_PROPERTY, key)
            : NULL;
    return rule && rule->template && rule->template->kind != PART_VARIABLE;
}

/* As in a global, whose elements stand apart from their type. */
static bool patch_bare_elements(const struct comparison *comparison, struct text old_value,
                                struct text value)
{
    struct context *context = comparison->document->context;
    struct typed_literal old = split_typed_literal(context, old_value);
    const char *place = old.kind == LITERAL_ELEMENTS && !op_has_regions(comparison->op) &&
                                is_alike(comparison, old_value, value)
                            ? text_find(op_text(comparison->op), old.literal)
                            : NULL;
    if (!place || text_find(text_between(place + 1, comparison->op->end), old.literal))
        return false;
    op_patch(comparison->document, comparison->op, (struct text){place, old.literal.length},
             split_typed_literal(context, value).literal);
    return true;
}

/* Either entry may be null. */
static bool patch_entry(const struct comparison *comparison, struct entries *entries,
                        const struct named_attribute *spelled, const struct named_attribute *wanted)
{
    struct context *context = comparison->document->context;
    struct op *op = comparison->op;
    struct text key = unquote(context, spelled ? spelled->key : wanted->key);
    if (spelled && wanted && text_equal(spelled->value, wanted->value))
        return true;
    const struct named_attribute *written =
        record_attribute_indexed(comparison->document, comparison->written, key);
    if (written && op_holds_text(op, written->key)) {
        struct text whole = text_between(
            written->key.start, text_end(written->value.start ? written->value : written->key));
        struct buffer entry = {.context = context};
        if (wanted)
            append_entry(&entry, wanted);
        if (wanted && wanted->value.start && written->value.start)
            op_patch(comparison->document, op, written->value, wanted->value);
        else if (wanted)
            op_patch(comparison->document, op, whole, buffer_finish(&entry));
        else
            VECTOR_PUSH(context, &entries->removed, whole);
        buffer_release(&entry);
        return true;
    }
    if (text_is(key, "sym_visibility"))
        return patch_visibility(comparison, wanted);
    if (text_is(key, "operandSegmentSizes") && spelled && !(op->flags & OP_GENERIC) &&
        comparison->wanted->operand_count != comparison->spelled->operand_count)
        return true;
    if (!spelled && is_keyword_of_symbol(comparison, key))
        return false;
    if (!spelled) {
        buffer_separate(&entries->added, entries->added.length);
        append_entry(&entries->added, wanted);
        return true;
    }
    if (!wanted || !wanted->value.start || !written || !op_holds_text(op, written->value) ||
        !is_alike(comparison, spelled->value, wanted->value))
        return patch_keyword(comparison, spelled, wanted) ||
               (wanted && wanted->value.start &&
                patch_bare_elements(comparison, spelled->value, wanted->value));
    op_patch(comparison->document, op, written->value, wanted->value);
    return true;
}

/* `emptied` is what a dictionary held. Only those that are optional go with it. */
static void cut_dictionary(const struct comparison *comparison, struct text emptied,
                           bool is_refilled)
{
    struct op *op = comparison->op;
    struct text own = comparison->written->spelling->dictionary;
    const char *open = mark_before(op, mark_before(op, emptied.start));
    const char *close = mark_after(op, mark_after(op, text_end(emptied)) + 1);
    if (text_holds_place(own, emptied.start) && !is_refilled)
        cut_with_blanks(comparison->document, op, text_trim(own));
    else if (op->flags & OP_GENERIC && *open == '<' && *close == '>')
        cut_with_blanks(comparison->document, op, text_between(open, close + 1));
    else
        op_patch(comparison->document, op, emptied, TEXT(""));
}

/* Of the op's dictionary, or of the place for one. */
static bool precedes_types(struct document *document, const struct op *op)
{
    return *mark_after(op, text_end(op_written_record(document, op)->spelling->dictionary)) == ':';
}

/* The place is presumed, and another op of the same name may confirm it or rule it out. The first
 * op that asks settles it for all. */
static bool may_take_new_dictionary(const struct comparison *comparison)
{
    struct document *document = comparison->document;
    struct text name = comparison->written->name;
    if (!document_warns_of(document, arena_format(document->context, "{%.*s}", TEXT_SHOWN(name))))
        return true;
    bool is_ruled_out = false;
    FOR_EACH_NESTED_OP (other, document->root) {
        if (other->name != comparison->op->name || other->flags & OP_GENERIC ||
            !op_written_record(document, other)->spelling->dictionary.length)
            continue;
        if (precedes_types(document, other) == precedes_types(document, comparison->op))
            return true;
        is_ruled_out |= !precedes_types(document, other);
    }
    if (!is_ruled_out && document_warns_of(document, name))
        warn_at(document->context, comparison->written->spelling->dictionary.start,
                "'%.*s' has no definition, and may take its dictionary elsewhere; name your "
                "compiler with --opt to be sure",
                TEXT_SHOWN(name));
    return !is_ruled_out;
}

static bool patch_dictionaries(const struct comparison *comparison, struct entries *entries)
{
    struct document *document = comparison->document;
    const struct spelling *spelling = comparison->written->spelling;
    struct text own = spelling->dictionary;
    struct text added = buffer_text(&entries->added);
    const char *last = own.length ? mark_before(comparison->op, text_end(own) - 1) : NULL;
    bool has_entries = last && last > text_find(own, TEXT("{"));
    cut_list_items(document, comparison->op, &entries->removed);
    for (size_t i = 0; i < entries->removed.count; i++) {
        has_entries &= !text_holds_place(own, entries->removed.items[i].start);
        cut_dictionary(comparison, entries->removed.items[i], added.length != 0);
    }
    if (!added.length)
        return true;
    if (!own.start || (own.length && text_end(own)[-1] != '}'))
        return false;
    if (!own.length && !comparison->written->is_complete &&
        (comparison->wanted->is_complete || !may_take_new_dictionary(comparison)))
        return false;
    const char *opening = spelling->dictionary_has_keyword ? " attributes {" : " {";
    struct buffer out = {.context = document->context};
    buffer_string(&out, !last ? opening : has_entries ? ", " : "");
    buffer_append(&out, added);
    buffer_string(&out, last ? "" : "}");
    op_patch(document, comparison->op, (struct text){last ? last + 1 : own.start, 0},
             buffer_finish(&out));
    return true;
}

static const struct named_attribute *entry_at(const struct record *record, size_t index)
{
    size_t count = record->properties.count;
    if (index >= count + record->attributes.count)
        return NULL;
    return index < count ? &record->properties.items[index]
                         : &record->attributes.items[index - count];
}

bool patch_attributes(const struct comparison *comparison)
{
    struct context *context = comparison->document->context;
    const struct record *spelled = comparison->spelled;
    const struct record *wanted = comparison->wanted;
    if (wanted->properties.items == spelled->properties.items &&
        wanted->attributes.items == spelled->attributes.items)
        return true;
    const struct named_attribute *entry;
    struct entries entries = {.added.context = context};
    bool fits = true;
    for (size_t i = 0; fits && (entry = entry_at(spelled, i)); i++)
        fits = patch_entry(
            comparison, &entries, entry,
            record_attribute_indexed(comparison->document, wanted, unquote(context, entry->key)));
    for (size_t i = 0; fits && (entry = entry_at(wanted, i)); i++)
        fits =
            record_attribute_indexed(comparison->document, spelled, unquote(context, entry->key)) ||
            patch_entry(comparison, &entries, NULL, entry);
    fits = fits && patch_dictionaries(comparison, &entries);
    VECTOR_RELEASE(context, &entries.removed);
    buffer_release(&entries.added);
    return fits;
}
