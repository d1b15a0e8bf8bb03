/* Patches an op's text for its changed attributes. */
#include "core/rewrite/spelling.h"
#include "core/syntax/quoting.h"

static bool patch_visibility(const struct comparison *comparison,
                             const struct named_attribute *wanted)
{
    struct context *context = comparison->document->context;
    const struct record *written = comparison->written;
    struct text visibility = wanted ? unquote(context, wanted->value) : TEXT("public");
    struct text place = written->spelling->visibility;
    if (!place.start || attribute_find(context, written->attributes, TEXT("sym_visibility")))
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

/* Either entry may be null. */
static bool patch_entry(const struct comparison *comparison, struct text key,
                        const struct named_attribute *spelled, const struct named_attribute *wanted)
{
    if (spelled && wanted && text_equal(spelled->value, wanted->value))
        return true;
    return text_is(key, "sym_visibility") && patch_visibility(comparison, wanted);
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
    bool fits = true;
    for (size_t i = 0; fits && (entry = entry_at(spelled, i)); i++) {
        struct text key = unquote(context, entry->key);
        fits = patch_entry(comparison, key, entry, record_attribute(context, wanted, key));
    }
    for (size_t i = 0; fits && (entry = entry_at(wanted, i)); i++) {
        struct text key = unquote(context, entry->key);
        fits = record_attribute(context, spelled, key) || patch_entry(comparison, key, NULL, entry);
    }
    return fits;
}
