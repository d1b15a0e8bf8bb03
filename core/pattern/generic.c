/* Gives a pattern's op a second reading, by which it fits ops of the other form, and those that
 * spell a default. A sample is decoded, and its record becomes terms. */
#include "core/pattern/reader.h"
#include "core/pattern/samples.h"
#include "core/select/fitter.h"
#include "core/stage/stage.h"

enum {
    MAX_SAMPLES = 64
};

struct derivation {
    struct rule_reader *reader;
    struct sample sample;
    const char *fault;              /* in the sample */
    struct generic_pattern generic; /* without a signature until a sample has served */
    bool is_hopeless;
};

/* Reads terms that share the rule's variables. */
static term_vector read_derived(struct rule_reader *reader, struct text text)
{
    term_vector terms = {0};
    VECTOR_RESERVE(reader->context, &terms, 1);
    reader->scanner = scanner_of(reader->context, arena_text(reader->context, text));
    reader->is_file = false;
    reader->nesting = reader->region_depth = reader->angle_depth = reader->term_count = 0;
    while (!at_rule_end(reader))
        read_terms(reader, &terms);
    return terms;
}

/* An integer without a type is an i64, and generic form says so. */
static bool restore_attributes(struct sample *sample, struct context *context,
                               struct attribute_list *list)
{
    struct named_attribute *items = arena_copy(context, list->items, list->count, sizeof *items);
    list->items = items;
    for (size_t i = 0; i < list->count; i++) {
        struct text value = items[i].value;
        if (is_number_stand_in(value))
            value = arena_format(context, "%.*s : i64", TEXT_SHOWN(value));
        items[i].key = sample_restore(sample, context, items[i].key, false);
        items[i].value = value.length ? sample_restore(sample, context, value, false) : value;
        if (!items[i].key.start || (value.length && !items[i].value.start))
            return false;
    }
    return true;
}

/* A type that the op's text only implies is right wherever the rest fits. `terms` are those of the
 * operands, or null for results. */
static const struct record_value *restore_types(struct sample *sample, struct context *context,
                                                const struct record_value *values, size_t count,
                                                const struct term *terms)
{
    struct record_value *restored = arena_copy(context, values, count, sizeof *values);
    for (size_t i = 0; i < count; i++) {
        struct text type = sample_restore(sample, context, values[i].type, false);
        bool is_list = terms && terms[i].kind == TERM_VALUES;
        bool is_implied = !type.start || ((!terms || is_list) && !text_has(type, '$') &&
                                          (is_list || sample->stand_ins.count) &&
                                          !text_find(sample->op->text, type));
        restored[i].type = !is_implied ? type : is_list ? TEXT("$_...") : TEXT("$_");
    }
    return restored;
}

/* Reads the contents of a region, whose values and blocks get names that no rule has. */
static term_vector read_region(struct rule_reader *reader, struct context *context,
                               struct text body)
{
    struct buffer out = {.context = context};
    const char *from = body.start;
    buffer_byte(&out, '{');
    for (struct scanner scanner = scanner_of(context, body); scanner_next(&scanner, LEXEME_NAME);) {
        buffer_append(&out, text_between(from, scanner.text.start + 1));
        buffer_string(&out, "$hidden");
        buffer_number(&out, reader->variables.entries.count);
        buffer_byte(&out, '.');
        from = scanner.text.start + 1;
    }
    buffer_append(&out, text_between(from, text_end(body)));
    buffer_byte(&out, '}');
    term_vector terms = read_derived(reader, buffer_text(&out));
    for (size_t i = 0; i + 2 < terms.count; i++)
        terms.items[i] = terms.items[i + 1];
    terms.count -= 2;
    return terms;
}

/* A region that the custom form hides follows from the op's attributes, unless that names an op. */
static bool add_hidden_region(struct derivation *derivation, struct document *document,
                              const struct op *op, struct text body)
{
    const struct definition *definition = op_name(document, op)->definition;
    bool is_implied = !definition->op_name_keyword.start && !(definition->traits & TRAIT_PAYLOAD);
    body = is_implied ? TEXT("$_...")
                      : sample_restore(&derivation->sample, document->context, body, true);
    if (!body.start)
        return false;
    term_vector terms = read_region(derivation->reader, document->context, body);
    for (size_t i = 0; i < terms.count; i++)
        if (terms.items[i].op)
            derive_generic_patterns(derivation->reader, terms.items[i].op);
    VECTOR_PUSH(derivation->reader->context, &derivation->generic.regions, all_terms(&terms));
    return true;
}

static const struct term *term_at(const struct sample *sample, const char *place)
{
    for (size_t i = 0; i < sample->op->terms.count; i++)
        if (sample->text.bytes + sample->offsets[i] == place)
            return &sample->op->terms.items[i];
    return NULL;
}

/* Generic form names in a label the arguments that custom form names in its header. */
static struct terms with_label(struct derivation *derivation, struct context *context,
                               const struct record_region *meaning, const struct region *region,
                               struct terms inside)
{
    struct buffer label = {.context = context};
    for (size_t i = 0; i < meaning->argument_count; i++)
        buffer_append(&label, arena_format(context, "%s%%a%zu: $_", i ? ", " : "^entry(", i));
    buffer_string(&label, "):");
    term_vector terms = read_region(derivation->reader, context, buffer_text(&label));
    for (size_t i = 0, number = 0; i < terms.count; i++) {
        if (terms.items[i].kind != TERM_VALUE)
            continue;
        const char *place = region->first->arguments[meaning->arguments[number++].index].place;
        terms.items[i].variable = term_at(&derivation->sample, place)->variable;
    }
    for (const struct term *term = inside.first; term != inside.stop; term++)
        VECTOR_PUSH(derivation->reader->context, &terms, *term);
    return all_terms(&terms);
}

static bool add_region(struct derivation *derivation, struct context *context, const struct op *op,
                       const struct record_region *meaning)
{
    struct sample *sample = &derivation->sample;
    const struct region *region = meaning->index != NO_INDEX ? op_regions(op) : NULL;
    for (size_t i = 0; region && i < meaning->index; i++)
        region = region->next;
    const struct term *open = region ? term_at(sample, region->start) : NULL;
    if (meaning->shares_arguments ||
        (region && (!open || (open->span == 1 && !text_is(open->text, "{}")))))
        return false;
    struct terms inside = {0};
    if (open && open->span > 1)
        inside = (struct terms){open + 1, open + open->span - 1};
    size_t number = inside.first ? sample->numbers[inside.first - sample->op->terms.items] : 0;
    if (number)
        sample->stand_ins.items[number - 1].is_found = true;
    if (region && meaning->argument_count)
        inside = with_label(derivation, context, meaning, region, inside);
    VECTOR_PUSH(derivation->reader->context, &derivation->generic.regions, inside);
    return true;
}

/* A variable that was found without its brackets takes a list, and gets them back. */
static void read_signature(struct derivation *derivation, struct text text)
{
    const struct sample *sample = &derivation->sample;
    term_vector terms = read_derived(derivation->reader, text);
    terms.items->starts_dictionary = terms.items->span > 1;
    for (struct term *term = terms.items; term < terms.items + terms.count; term++) {
        term->is_body = false;
        for (size_t i = 0; term->variable && i < sample->stand_ins.count; i++) {
            const struct stand_in *stand_in = &sample->stand_ins.items[i];
            if (stand_in->term->variable == term->variable && stand_in->bracket) {
                term->kind = TERM_REST;
                term[-1].precedes_list = term_is(term - 1, ",") || term_is(term - 1, ":");
                term->bracket = stand_in->bracket;
            }
        }
    }
    derivation->generic.signature = terms;
}

static bool add_structure(struct derivation *derivation, struct document *document,
                          const struct op *op, const struct record *record)
{
    struct generic_pattern *generic = &derivation->generic;
    const struct term *terms = derivation->sample.op->terms.items;
    generic->operands.count = generic->regions.count = 0;
    for (size_t i = 0; i < record->operand_count; i++)
        VECTOR_PUSH(derivation->reader->context, &generic->operands,
                    terms[op_operand(op, record, i)->number]);
    for (size_t i = 0; i < record->region_count; i++)
        if (record->regions[i].body.start
                ? !add_hidden_region(derivation, document, op, record->regions[i].body)
                : !add_region(derivation, document->context, op, &record->regions[i]))
            return false;
    return record->operand_count == op->use_count;
}

static void try_sample(struct context *context, void *argument)
{
    struct derivation *derivation = argument;
    struct sample *sample = &derivation->sample;
    struct document *document =
        stage_parse(context, derivation->reader->registry, sample_write(sample));
    const struct op *op = op_regions(op_regions(document->root)->first->first)->first->first->next;
    derivation->fault = NULL;
    if (!op || op->next)
        return;
    struct record record = *op_written_record(document, op);
    derivation->fault = record.misfit;
    if (!has_generic_signature(op, &record) ||
        !restore_attributes(sample, context, &record.properties) ||
        !restore_attributes(sample, context, &record.attributes))
        return;
    derivation->is_hopeless = !add_structure(derivation, document, op, &record);
    record.operands = restore_types(sample, context, record.operands, record.operand_count,
                                    derivation->generic.operands.items);
    record.results = restore_types(sample, context, record.results, record.result_count, NULL);
    for (size_t i = 0; i < sample->stand_ins.count; i++)
        derivation->is_hopeless |= !sample->stand_ins.items[i].is_found;
    if (derivation->is_hopeless)
        return;
    struct buffer signature = {.context = context};
    append_generic_signature(&signature, document, op, &record, false);
    derivation->generic.has_like_operands =
        record.operand_count == 2 && !text_is(record.operands[0].type, "$_") &&
        text_equal(record.operands[0].type, record.operands[1].type) &&
        derivation->generic.operands.items[0].kind == TERM_VALUE &&
        derivation->generic.operands.items[1].kind == TERM_VALUE;
    read_signature(derivation, buffer_text(&signature));
}

static bool has_definition(const struct rule_reader *reader, const struct pattern_op *op)
{
    const struct definition *definition = registry_find(reader->registry, op->name);
    return definition ? definition->format != NULL
                      : registry_bare_name(reader->registry, op->name) != BARE_UNKNOWN;
}

static void derive(struct rule_reader *reader, struct pattern_op *op)
{
    struct host *host = reader->context->host;
    struct derivation derivation = {reader, .sample = {op, .text.context = reader->context}};
    struct rule_reader before = *reader;
    bool goes_on = sample_begin(&derivation.sample);
    for (size_t i = 0; goes_on && i < MAX_SAMPLES; i++) {
        if (!stage_try(host, 0, try_sample, &derivation))
            derivation.fault = host->error.place;
        if (derivation.generic.signature.count)
            op->generic = arena_copy(reader->context, &derivation.generic, 1, sizeof *op->generic);
        goes_on = !op->generic && !derivation.is_hopeless &&
                  sample_vary(&derivation.sample, derivation.fault);
    }
    sample_release(&derivation.sample);
    before.variables = reader->variables;
    *reader = before;
}

void derive_generic_patterns(struct rule_reader *reader, struct pattern_op *op)
{
    for (size_t i = 0; i < op->terms.count; i++)
        if (op->terms.items[i].op)
            derive_generic_patterns(reader, op->terms.items[i].op);
    if (pattern_op_is_generic(op) || has_definition(reader, op))
        derive(reader, op);
}
