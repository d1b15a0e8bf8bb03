/* Builds the record of an op in custom form from its definition. Whatever the structural reading
 * found must be accounted for, or the op does not fit. */
#include "core/dialect/decoder.h"
#include "core/ir/operation.h"

static size_t variable_count(const struct decoder *decoder)
{
    return decoder->definition->variables.count;
}

static bool is_kind(const struct decoder *decoder, size_t variable, enum variable_kind kind)
{
    return decoder->definition->variables.items[variable].kind == kind;
}

/* The text of the first rule that applies, or no text. */
static struct text first_rule(struct decoder *decoder, enum rule_kind kind, struct text name)
{
    size_t failures = decoder->failure_count;
    for (size_t i = 0; i < decoder->definition->rules.count; i++) {
        const struct rule *rule = &decoder->definition->rules.items[i];
        if (rule->kind != kind || !text_equal(rule->name, name))
            continue;
        struct text text = decoder_evaluate(decoder, rule->template);
        if (text.start) {
            decoder->failure_count = failures;
            return text;
        }
    }
    return NO_TEXT;
}

static bool has_key(const struct decoder *decoder, const attribute_vector *list, struct text key)
{
    return attribute_find(decoder->context, (struct attribute_list){list->items, list->count}, key);
}

/* What the op's own dictionary says overrides a rule. */
static void apply_attribute_rules(struct decoder *decoder, enum rule_kind kind,
                                  attribute_vector *list)
{
    for (size_t i = 0; i < decoder->definition->rules.count; i++) {
        const struct rule *rule = &decoder->definition->rules.items[i];
        if (rule->kind != kind || has_key(decoder, list, rule->name) ||
            has_key(decoder, &decoder->attributes, rule->name))
            continue;
        struct named_attribute attribute = {rule->name, first_rule(decoder, kind, rule->name)};
        if (!attribute.value.start)
            continue;
        if (!attribute.value.length || text_is(attribute.value, "unit"))
            attribute.value = NO_TEXT;
        VECTOR_PUSH(decoder->context, list, attribute);
    }
}

/* A directive gives properties, and a rule may make one of them a discardable attribute. */
static void drop_overridden_properties(struct decoder *decoder, size_t first_ruled)
{
    attribute_vector *properties = &decoder->properties;
    struct attribute_list ruled = {decoder->attributes.items + first_ruled,
                                   decoder->attributes.count - first_ruled};
    size_t count = 0;
    for (size_t i = 0; i < properties->count; i++)
        if (!attribute_find(decoder->context, ruled, properties->items[i].key))
            properties->items[count++] = properties->items[i];
    properties->count = count;
}

static void add_segment_sizes(struct decoder *decoder)
{
    struct text key = TEXT("operandSegmentSizes");
    if (has_key(decoder, &decoder->attributes, key))
        return;
    struct buffer sizes = {.context = decoder->context};
    buffer_string(&sizes, "array<i32: ");
    for (size_t i = 0; i < variable_count(decoder) && is_kind(decoder, i, VARIABLE_OPERANDS); i++) {
        buffer_separate(&sizes, i);
        buffer_number(&sizes, decoder->bindings[i].items.count);
    }
    buffer_byte(&sizes, '>');
    struct named_attribute property = {key, buffer_finish(&sizes)};
    VECTOR_PUSH(decoder->context, &decoder->properties, property);
}

static int compare_keys(const void *a, const void *b)
{
    struct text first = ((const struct named_attribute *)a)->key;
    struct text second = ((const struct named_attribute *)b)->key;
    int order = memcmp(first.start, second.start,
                       first.length < second.length ? first.length : second.length);
    return order ? order : ORDER_OF(first.length, second.length);
}

static struct attribute_list keep_attributes(struct context *context, const attribute_vector *list)
{
    return (struct attribute_list){VECTOR_KEEP(context, list), list->count};
}

static void build_attributes(struct decoder *decoder, struct record *record)
{
    attribute_vector caches = {0};
    apply_attribute_rules(decoder, RULE_PROPERTY, &decoder->properties);
    size_t written_count = decoder->attributes.count;
    apply_attribute_rules(decoder, RULE_ATTRIBUTE, &decoder->attributes);
    if (decoder->attributes.count != written_count)
        drop_overridden_properties(decoder, written_count);
    apply_attribute_rules(decoder, RULE_CACHE, &caches);
    if (decoder->definition->traits & TRAIT_SEGMENTS)
        add_segment_sizes(decoder);
    VECTOR_SORT(&decoder->properties, compare_keys);
    record->properties = keep_attributes(decoder->context, &decoder->properties);
    record->attributes = keep_attributes(decoder->context, &decoder->attributes);
    record->caches = keep_attributes(decoder->context, &caches);
    VECTOR_RELEASE(decoder->context, &caches);
}

/* The values of all groups of one kind (and for arguments, of one region), in declared order. */
static struct record_value *gather_values(const struct decoder *decoder, enum variable_kind kind,
                                          size_t region, size_t *count)
{
    struct record_value *values = NULL;
    for (int pass = 0; pass < 2; pass++) {
        if (pass)
            values = arena_array(decoder->context, *count, sizeof *values);
        *count = 0;
        for (size_t i = 0; i < variable_count(decoder); i++) {
            const struct binding *binding = &decoder->bindings[i];
            if (!is_kind(decoder, i, kind) ||
                decoder->definition->variables.items[i].region != region)
                continue;
            for (size_t j = 0; pass && j < binding->types.count; j++) {
                struct record_value *value = &values[*count + j];
                *value = binding->types.items[j];
                value->is_rewritable &= !binding->is_pinned;
                value->is_variadic = decoder->definition->variables.items[i].arity != ARITY_ONE;
                value->index = kind == VARIABLE_RESULTS ? (uint32_t)(*count + j)
                                                        : binding->items.items[j].index;
            }
            *count += binding->types.count;
        }
    }
    return values;
}

static bool build_arguments(const struct decoder *decoder, size_t variable,
                            const struct region *written, struct record_region *region)
{
    size_t count;
    region->arguments = gather_values(decoder, VARIABLE_ARGUMENTS, variable, &count);
    if (count != header_argument_count(written))
        return false;
    region->argument_count = count;
    region->argument_numbers = invert_indexes(decoder->context, region->arguments, count, count);
    struct text *locations = arena_array(decoder->context, count, sizeof *locations);
    region->argument_locations = locations;
    for (size_t i = 0; i < variable_count(decoder); i++) {
        if (!is_kind(decoder, i, VARIABLE_ARGUMENTS) ||
            decoder->definition->variables.items[i].region != variable)
            continue;
        for (size_t j = 0; j < decoder->bindings[i].items.count; j++) {
            const struct item *item = &decoder->bindings[i].items.items[j];
            if (item->index >= count ||
                written->first->arguments[item->index].place != item->text.start)
                return false;
            *locations++ = item->location;
        }
    }
    return true;
}

static bool build_region(struct decoder *decoder, size_t variable, const struct item *item,
                         struct record_region *region)
{
    struct text name = decoder->definition->variables.items[variable].name;
    if (!item) {
        *region = (struct record_region){NO_INDEX, .body = first_rule(decoder, RULE_BODY, name)};
        return true;
    }
    *region = (struct record_region){
        .index = item->index,
        .terminator = first_rule(decoder, RULE_TERMINATOR, name),
        .yield = first_rule(decoder, RULE_YIELD, name),
    };
    region->has_block = region->terminator.start || region->yield.start ||
                        first_rule(decoder, RULE_BLOCK, name).start;
    return build_arguments(decoder, variable, decoder_region_from(decoder, item->text.start),
                           region);
}

static void share_arguments(struct record_region *region, const struct record_region *first)
{
    region->shares_arguments = true;
    region->arguments = first->arguments;
    region->argument_locations = first->argument_locations;
    region->argument_count = first->argument_count;
}

static bool build_regions(struct decoder *decoder, struct record *record)
{
    size_t written = op_region_count(decoder->op);
    VECTOR(struct record_region) regions = {0};
    bool fits = true;
    for (size_t i = 0; i < variable_count(decoder); i++) {
        if (!is_kind(decoder, i, VARIABLE_REGIONS))
            continue;
        const struct binding *binding = &decoder->bindings[i];
        size_t count = binding->items.count;
        written -= count;
        if (decoder->definition->variables.items[i].arity == ARITY_ONE && !count)
            count = 1;
        for (size_t j = 0; j < count; j++) {
            struct record_region region;
            fits &= build_region(decoder, i, binding->items.count ? &binding->items.items[j] : NULL,
                                 &region);
            if (regions.count && decoder->definition->traits & TRAIT_SHARED_ARGUMENTS)
                share_arguments(&region, regions.items);
            VECTOR_PUSH(decoder->context, &regions, region);
        }
    }
    record->regions = VECTOR_KEEP(decoder->context, &regions);
    record->region_count = regions.count;
    VECTOR_RELEASE(decoder->context, &regions);
    return fits && !written;
}

static bool build_successors(const struct decoder *decoder, struct record *record)
{
    size_t written = op_successor_count(decoder->op);
    uint32_t *successors = arena_array(decoder->context, written, sizeof *successors);
    size_t count = 0;
    for (size_t i = 0; i < variable_count(decoder); i++)
        if (is_kind(decoder, i, VARIABLE_SUCCESSORS))
            for (size_t j = 0; j < decoder->bindings[i].items.count; j++)
                successors[count++] = decoder->bindings[i].items.items[j].index;
    record->successors = successors;
    return count == written;
}

static struct text used_name(const struct op *op, size_t index)
{
    const char *name = use_place(&op_uses(op)[index]) + 1;
    return text_between(name, bytes_skip(name, BYTE_SUFFIX));
}

/* A use that is no operand must repeat one. Otherwise it hid in a type or an attribute. */
static bool accounts_for_uses(const struct decoder *decoder, const struct record *record)
{
    const struct op *op = decoder->op;
    if (record->operand_count == op->use_count)
        return true;
    struct interner names = {0};
    for (size_t i = 0; i < record->operand_count; i++)
        intern(decoder->context, &names, used_name(op, record->operands[i].index));
    bool fits = true;
    for (size_t i = 0; i < op->use_count; i++)
        fits &= !op_uses(op)[i].names_value ||
                interner_find(decoder->context, &names, used_name(op, i));
    interner_release(decoder->context, &names);
    return fits;
}

static void reset(struct decoder *decoder)
{
    for (size_t i = 0; i < variable_count(decoder); i++) {
        struct binding *binding = &decoder->bindings[i];
        binding->items.count = binding->types.count = 0;
        binding->rules = RULES_UNTRIED;
        binding->is_pinned = false;
    }
    decoder->attributes.count = decoder->properties.count = 0;
    decoder->operand_cuts.count = decoder->region_cuts.count = 0;
    decoder->trail.count = decoder->operand_count = decoder->failure_count = 0;
    decoder->optional_parts.count = decoder->parts.count = 0;
    decoder->awaits_operand = false;
    decoder->missing_region = NULL;
    decoder->passed_region = NULL;
}

static struct text_list keep_texts(const struct decoder *decoder, const text_vector *texts)
{
    return (struct text_list){VECTOR_KEEP(decoder->context, texts), texts->count};
}

static void add_part(struct spelling *spelling, struct spelled_part part)
{
    if (part.kind == SPELLED_FUNCTION_TYPE) {
        spelling->function_type = part.text;
    } else if (part.kind == SPELLED_SIGNATURE) {
        spelling->signature = part.text;
    } else if (part.kind == SPELLED_VISIBILITY || part.kind == SPELLED_QUOTED_VISIBILITY) {
        spelling->visibility = part.text;
        spelling->quotes_visibility = part.kind == SPELLED_QUOTED_VISIBILITY;
    } else if (!spelling->dictionary.length) {
        spelling->dictionary = part.text;
        spelling->dictionary_has_keyword = part.kind == SPELLED_KEYWORD_DICTIONARY;
    }
}

static const struct spelling *build_spelling(const struct decoder *decoder)
{
    struct spelling *spelling = ARENA_NEW(decoder->context, struct spelling);
    if (decoder->definition->traits & TRAIT_OPTIONAL_OPERANDS)
        spelling->operand_cuts = keep_texts(decoder, &decoder->operand_cuts);
    if (decoder->definition->traits & TRAIT_DECLARABLE)
        spelling->region_cuts = keep_texts(decoder, &decoder->region_cuts);
    spelling->optional_parts = keep_texts(decoder, &decoder->optional_parts);
    spelling->awaits_operand = decoder->awaits_operand;
    for (size_t i = 0; i < decoder->parts.count; i++)
        add_part(spelling, decoder->parts.items[i]);
    return spelling;
}

bool decode_custom(struct decoder *decoder, struct record *record)
{
    const struct op *op = decoder->op;
    reset(decoder);
    if (!decoder_match(decoder, decoder->definition->format))
        return false;
    record->location = read_location(&decoder->lexer);
    if (decoder->lexer.kind != TOKEN_END) {
        if (decoder->lexer.start > decoder->farthest)
            decoder->farthest = decoder->lexer.start;
        return false;
    }
    decoder->farthest = op_place(decoder->document, op);
    for (size_t i = 0; i < variable_count(decoder); i++)
        if (decoder->definition->variables.items[i].kind <= VARIABLE_ARGUMENTS &&
            !decoder_settle_types(decoder, i))
            return false;
    decoder->failure_count = 0;
    build_attributes(decoder, record);
    if (!build_regions(decoder, record) || !build_successors(decoder, record) ||
        decoder->failure_count)
        return false;
    record->operands = gather_values(decoder, VARIABLE_OPERANDS, 0, &record->operand_count);
    record->results = gather_values(decoder, VARIABLE_RESULTS, 0, &record->result_count);
    record->operand_numbers =
        invert_indexes(decoder->context, record->operands, record->operand_count, op->use_count);
    record->spelling = build_spelling(decoder);
    record->is_complete = true;
    return (!op->result_count || op->result_count == record->result_count) &&
           accounts_for_uses(decoder, record);
}
