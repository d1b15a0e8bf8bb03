/* One spelling for what an op's record says, in which ops of either form are compared. */
#include "core/dialect/effects.h"
#include "core/select/fitter.h"

bool has_generic_signature(const struct op *op, const struct record *record)
{
    return record->is_complete && !op_successor_count(op) &&
           (!record->opaque_properties.length || text_is(record->opaque_properties, "<{}>"));
}

static void append_entries(struct buffer *out, struct document *document, const struct op *op,
                           struct attribute_list list)
{
    for (size_t i = 0; i < list.count; i++) {
        struct named_attribute entry = list.items[i];
        if (attribute_is_default(document, op, entry) ||
            definition_rule(op_name(document, op)->definition, RULE_CACHE, entry.key))
            continue;
        buffer_separate(out, out->bytes[out->length - 1] != '{');
        buffer_append(out, entry.key);
        buffer_string(out, entry.value.length ? " = " : "");
        buffer_append(out, entry.value);
    }
}

static void append_types(struct buffer *out, const struct record_value *values, size_t count,
                         bool is_swapped)
{
    buffer_byte(out, '(');
    for (size_t i = 0; i < count; i++) {
        buffer_separate(out, i);
        buffer_append(out, values[i ^ is_swapped].type);
    }
    buffer_byte(out, ')');
}

void append_generic_signature(struct buffer *out, struct document *document, const struct op *op,
                              const struct record *record, bool is_swapped)
{
    buffer_byte(out, '{');
    append_entries(out, document, op, record->properties);
    append_entries(out, document, op, record->attributes);
    buffer_string(out, "} ");
    append_types(out, record->operands, record->operand_count, is_swapped);
    buffer_string(out, " -> ");
    append_types(out, record->results, record->result_count, false);
}

struct text generic_signature(struct fitter *fitter, const struct op *op,
                              const struct record *record, bool is_swapped)
{
    struct context *context = fitter->document->context;
    const void *key = record_identity(record);
    const struct text *known = map_get_at(&fitter->signatures, key, is_swapped);
    if (known)
        return *known;
    struct buffer out = {.context = context};
    append_generic_signature(&out, fitter->document, op, record, is_swapped);
    struct text signature = buffer_finish(&out);
    void *kept = arena_copy(context, &signature, 1, sizeof signature);
    *map_place(context, &fitter->signatures, key, is_swapped) = kept;
    return signature;
}
