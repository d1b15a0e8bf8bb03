/* Most matches of a rule differ from an earlier one in their values alone. Where the ops state all
 * their types, the text of the replacement and the verdict on its types are then the same too. */
#include "core/pattern/checks.h"

enum {
    LONGEST_KEY = 1024
};

struct precedent {
    struct probe *probe;
    const size_t *slots; /* of the operands */
    size_t count;
};

static bool is_plain(const struct instance *instance)
{
    return !instance->has_regions && instance->root->result_count <= 1 &&
           !op_has_symbol(instance->root);
}

/* The rule, the default dialect, and all that is bound but values. No text for a match with lists
 * of values. */
static struct text key_of(struct checker *checker, const struct instance *instance)
{
    struct buffer *key = &checker->key;
    const struct pattern *pattern = instance->match.pattern;
    const struct op *parent = op_parent(instance->root);
    uint32_t head[] = {(uint32_t)named_result_count(instance->root), (uint32_t)pattern->number,
                       parent->name, parent->flags & OP_GENERIC};
    key->length = 0;
    memcpy(buffer_extend(key, sizeof head), head, sizeof head);
    const struct bound *end = instance->match.bounds + pattern->slot_count;
    for (const struct bound *bound = instance->match.bounds; bound != end; bound++) {
        if (bound->count || (!bound->value && bound->text.length > LONGEST_KEY))
            return NO_TEXT;
        if (bound->value || !bound->text.length)
            continue;
        uint32_t label[] = {(uint32_t)(end - bound), (uint32_t)bound->text.length};
        memcpy(buffer_extend(key, sizeof label), label, sizeof label);
        buffer_append(key, bound->text);
    }
    return (struct text){key->bytes, key->length};
}
static bool has_wildcard(const struct pattern_op *op)
{
    for (size_t i = 0; i < op->terms.count; i++)
        if (op->terms.items[i].kind >= TERM_VARIABLE && !op->terms.items[i].variable)
            return true;
    return false;
}

static bool is_settled_by_key(struct document *document, const struct instance *instance)
{
    const struct pattern *pattern = instance->match.pattern;
    for (size_t i = 0; i < pattern->ops.count; i++)
        if (has_wildcard(pattern->ops.items[i]) || !text_has(pattern->ops.items[i]->name, '.') ||
            !op_record(document, matched_op(instance->match, i))->is_complete)
            return false;
    for (const struct bound *bound = instance->match.bounds;
         bound != instance->match.bounds + pattern->slot_count; bound++)
        if (!bound->value && text_has(bound->text, '%'))
            return false;
    return instance->slots.count == instance->operands.count;
}

static struct text check_anew(struct checker *checker, struct instance *instance,
                              struct probe **probe)
{
    instance_write(instance, NO_TEXT);
    *probe = instance->rule->gives_values ? NULL : probe_instance(checker, instance);
    struct text objection = object_to_place(instance, *probe);
    return objection.start ? objection : object_to_types(instance, *probe);
}

struct text check_instance(struct checker *checker, struct instance *instance, struct probe **probe)
{
    struct document *document = checker->memory.document;
    struct context *context = checker->key.context = document->context;
    struct text key = is_plain(instance) ? key_of(checker, instance) : NO_TEXT;
    const struct precedent *known =
        key.start ? interner_data(context, &checker->precedents, key) : NULL;
    if (known) {
        for (size_t i = 0; i < known->count; i++)
            VECTOR_PUSH(context, &instance->operands,
                        instance->match.bounds[known->slots[i]].value);
        *probe = known->probe;
        return object_to_place(instance, *probe);
    }
    struct text objection = check_anew(checker, instance, probe);
    if (key.start && !objection.start && is_settled_by_key(document, instance)) {
        struct precedent precedent = {*probe, VECTOR_KEEP(context, &instance->slots),
                                      instance->slots.count};
        intern_entry(context, &checker->precedents, arena_text(context, key))->data =
            arena_copy(context, &precedent, 1, sizeof precedent);
    }
    return objection;
}
