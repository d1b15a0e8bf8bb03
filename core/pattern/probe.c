/* Parses an instance apart from the document, to learn its types before anything is edited. */
#include "core/parse/parse.h"
#include "core/pattern/checks.h"
#include "core/stage/stage.h"

struct probing {
    struct document *document, *scratch;
    struct instance *instance;
    struct probe *probe;
    struct op *operands; /* its results stand in for the free values */
};

static _Noreturn void fail_in_replacement(const struct probing *probing, const char *place,
                                          struct text message)
{
    const struct instance *instance = probing->instance;
    fail_with_note(probing->document->context,
                   place ? place : instance->rule->replacement_text.start,
                   op_place(probing->document, instance->root), "the rule matches here", "%.*s",
                   (int)message.length, message.start);
}

static void parse_probe(void *argument)
{
    struct probing *probing = argument;
    struct context *context = probing->document->context;
    size_t count = probing->instance->operands.count;
    struct value **values = arena_array(context, count, sizeof(struct value *));
    probing->operands = op_create(context, count, 0, false);
    probing->operands->start = probing->probe->text.start;
    for (size_t i = 0; i < count; i++)
        values[i] = op_result(probing->operands, i);
    const struct op *parent = op_parent(probing->instance->root);
    probing->probe->first =
        parse_fragment(probing->scratch, probing->probe->text,
                       op_name(probing->document, parent)->default_dialect, values, count);
}

/* Whether an op of the match, or one inside those, has the name, or else a name that is no value.
 */
static const struct op *find_in_match(const struct probing *probing, struct text name)
{
    struct pattern_match match = probing->instance->match;
    for (size_t i = 0; i < match.pattern->ops.count; i++) {
        FOR_EACH_NESTED_OP (op, matched_op(match, i)) {
            if (name.start && text_equal(op_name(probing->document, op)->text, name))
                return op;
            for (size_t j = 0; !name.start && j < op->use_count; j++)
                if (!op_uses(op)[j].value)
                    return op;
        }
    }
    return NULL;
}

/* A rule that keeps an op's name may be moving to a syntax that is newer than the definition. */
static void check_fit(const struct probing *probing, const struct op *op)
{
    struct document *document = probing->document;
    struct text name = op_name(probing->scratch, op)->text;
    if (!op_written_record(probing->scratch, op)->misfit || document->compiler)
        return;
    const char *place = text_find(probing->instance->rule->replacement_text, name);
    const struct op *like = find_in_match(probing, name);
    struct text message = arena_format(document->context,
                                       "this '%.*s' does not fit its definition; if your compiler "
                                       "reads it, describe the op with --ops FILE",
                                       TEXT_SHOWN(name));
    if (!like)
        fail_in_replacement(probing, place, message);
    if (place && !op_written_record(document, like)->misfit && document_warns_of(document, message))
        warn_at(document->context, place, "%s", message.start);
}

static void check_uses(const struct probing *probing, const struct op *op)
{
    struct context *context = probing->document->context;
    const struct record *record = op_written_record(probing->scratch, op);
    for (const struct use *use = op_uses(op); use < op_uses(op) + op->use_count; use++) {
        struct text name = text_between(use_place(use), suffix_end(use_place(use)));
        if (!use->value && !find_in_match(probing, NO_TEXT))
            fail_in_replacement(probing, NULL,
                                arena_format(context,
                                             "the replacement uses '%.*s' where it is not defined; "
                                             "a region must come with its arguments",
                                             TEXT_SHOWN(name)));
        const struct op *source = use->value ? value_defining_op(use->value) : NULL;
        uint32_t number = record->operand_numbers[use->index];
        if (!source || !record->is_complete || number == NO_INDEX)
            continue;
        struct text expected = record->operands[number].type;
        if (source == probing->operands) {
            probing->probe->operand_types[use->value->number] = expected;
            continue;
        }
        const struct record *defining = op_written_record(probing->scratch, source);
        struct text type =
            defining->is_complete ? defining->results[use->value->number].type : expected;
        if (!probing->instance->copies_ops &&
            !texts_mean_alike(probing->instance->fitter, type, expected))
            probing->probe->objection = arena_format(
                context, "the replacement would define '%.*s' as '%.*s', and use it as '%.*s'",
                TEXT_SHOWN(name), TEXT_SHOWN(type), TEXT_SHOWN(expected));
    }
}

/* Custom syntax may hold a word that only looks like an alias, as the file then shows. */
static void check_aliases(const struct probing *probing)
{
    struct document *document = probing->document;
    struct scanner scanner =
        scanner_of(document->context, probing->instance->rule->replacement_text);
    const struct op *root = probing->instance->root;
    while (scanner_next(&scanner, LEXEME_ALIAS | LEXEME_BODY | LEXEME_NAME)) {
        const struct alias *alias = aliases_find(&document->aliases, scanner.text);
        bool is_known = alias && (alias->start < root->start || alias_is_location(alias));
        if (scanner.kind == LEXEME_ALIAS && !is_known && !text_find(op_text(root), scanner.text))
            fail_in_replacement(probing, scanner.text.start,
                                arena_format(document->context,
                                             "the file defines no alias '%.*s' before the match",
                                             TEXT_SHOWN(scanner.text)));
    }
}

static struct made_result find_result(const struct probing *probing, size_t number)
{
    struct text name = instance_result_name(probing->instance, number);
    size_t op_number = 0;
    for (const struct op *op = probing->probe->first; op; op = op->next, op_number++) {
        for (size_t i = 0; i < named_result_count(op); i++) {
            struct text own = value_spelling(probing->scratch, op_result(op, i));
            if (text_equal(own, name) ||
                (text_starts_with(own, name) && text_is(text_after(own, name.length), "#0")))
                return (struct made_result){
                    op_number, i, own_result_type(op_written_record(probing->scratch, op), i)};
        }
    }
    fail_in_replacement(probing, NULL,
                        TEXT("the replacement is read as ops that lack a result of the root"));
}

static size_t result_count_of(const struct instance *instance)
{
    return instance->has_root_names ? named_result_count(instance->root)
                                    : instance->rule->results.count;
}

/* A model is one op that has the root's results and location, and each operand once in order. Its
 * name means the same under any default dialect. */
static bool may_be_model(const struct probing *probing)
{
    const struct rewrite_rule *rule = probing->instance->rule;
    const struct op *op = probing->probe->first;
    const struct pattern_op *written = op ? rule->replacement.items->op : NULL;
    return written && !op->next && !op_extra(op) && !written->has_location &&
           op->use_count == probing->instance->operands.count && !text_has(op_text(op), '\n') &&
           (op->result_count
                ? named_result_count(op) && written == rule->heir && text_has(written->name, '.')
                : pattern_op_is_generic(written));
}

static void check_terminators(const struct probing *probing)
{
    struct probe *probe = probing->probe;
    for (const struct op *op = probe->first; op; op = op->next) {
        const struct op_name *name = op_name(probing->scratch, op);
        probe->ends_block = name->traits & TRAIT_TERMINATOR || op_successor_count(op) ? SURELY
                            : name->definition                                        ? SURELY_NOT
                                                                                      : PRESUMABLY;
        if (probe->ends_block == SURELY && op->next)
            probe->objection =
                arena_format(probing->document->context, "an op would follow the terminator '%.*s'",
                             TEXT_SHOWN(name->text));
    }
}

static void run_probe(struct probing *probing)
{
    struct context *context = probing->document->context;
    struct probe *probe = probing->probe;
    enum status status =
        probe->text.length ? host_guard(context->host, parse_probe, probing) : STATUS_OK;
    if (status == STATUS_REFUSED)
        fail_in_replacement(probing, NULL,
                            arena_format(context, "the replacement is no valid IR: %s",
                                         context->host->error.message));
    if (status != STATUS_OK)
        host_escape(context->host, status);
    check_aliases(probing);
    probe->operand_types =
        arena_array(context, probing->instance->operands.count, sizeof(struct text));
    for (struct op *top = probe->first; top; top = top->next) {
        FOR_EACH_NESTED_OP (op, top) {
            check_uses(probing, op);
            check_fit(probing, op);
            probe->passes_values |= passes_values(probing->scratch, op);
            if (!probe->objection.start && !probing->instance->copies_ops)
                probe->objection =
                    object_to_literals(probing->instance, op_written_record(probing->scratch, op));
        }
    }
    check_terminators(probing);
    probe->may_be_model = may_be_model(probing);
    probe->result_count = result_count_of(probing->instance);
    probe->results = arena_array(context, probe->result_count, sizeof *probe->results);
    for (size_t i = 0; i < probe->result_count; i++)
        probe->results[i] = find_result(probing, i);
}

struct probe *probe_instance(struct checker *checker, struct instance *instance)
{
    struct document *document = checker->memory.document;
    struct context *context = document->context;
    struct interner *probes = map_get(&checker->probes, instance->rule);
    if (!probes)
        map_put(context, &checker->probes, instance->rule,
                probes = ARENA_NEW(context, struct interner));
    struct text text = buffer_text(&instance->text);
    struct probe *probe = interner_data(context, probes, text);
    if (probe)
        return probe;
    if (!checker->scratch) {
        struct text nothing = {arena_array(context, SOURCE_PADDING, 1), 0};
        checker->scratch = stage_parse(context, document->registry, nothing);
        checker->scratch->aliases = document->aliases;
    }
    probe = ARENA_NEW(context, struct probe);
    probe->indentation = instance_indentation(instance);
    char *padded = arena_array(context, text.length + SOURCE_PADDING, 1);
    probe->text = (struct text){memcpy(padded, text.start, text.length), text.length};
    run_probe(&(struct probing){document, checker->scratch, instance, .probe = probe});
    intern_entry(context, probes, probe->text)->data = probe;
    return probe;
}
