/* Infers types from the uses of values and from the endings of ops without a definition.
 *
 * Each way to read a type from the ops of one name is a reading. A stated type that contradicts it
 * for one op rules it out for all, and one that agrees makes all its types stated. */
#include "core/dialect/conventions.h"
#include "core/dialect/values.h"
#include "core/ir/value.h"

/* The most reliable first. The first is stated from the start. */
enum reading {
    READING_ANNOTATION,
    READING_NO_OPERANDS, /* as in `%r = op 1 : T`, where T can be nothing else's */
    READING_KEYWORD,
    READING_OPERANDS,
    READING_ARROW,
    READING_COLON,
    READING_LONE_OPERAND, /* as in `%r = op %a : T`, where T may be the result's alone */
    READING_COUNT,
};

enum verdict {
    UNTESTED,
    CONFIRMED,
    CONTRADICTED,
};

struct claim {
    const struct value *value;
    const struct op *op;
    enum reading reading;
    struct text type;
};

struct evidence {
    struct known_type type;
    const struct claim *claim; /* null if a record gives it */
};

struct inference {
    struct document *document;
    struct map evidence; /* by the value's place, which its clones share */
    VECTOR(struct claim) claims;
    enum verdict *verdicts; /* by op name and reading */
};

static struct evidence *evidence_of(const struct inference *inference, const struct value *value)
{
    return map_get_at(&inference->evidence, value_origin(value), value->number);
}

static void add_evidence(struct inference *inference, const struct value *value,
                         struct evidence evidence)
{
    struct context *context = inference->document->context;
    void **place = map_place(context, &inference->evidence, value_origin(value), value->number);
    if (!*place)
        *place = arena_copy(context, &evidence, 1, sizeof evidence);
}

static void add_claim(struct inference *inference, struct claim claim)
{
    if (claim.value && claim.type.start)
        VECTOR_PUSH(inference->document->context, &inference->claims, claim);
}

static enum reading reading_of_results(const struct record *record)
{
    if (record->presumption->ending == ENDING_COLON)
        return record->operand_count ? READING_COLON : READING_NO_OPERANDS;
    return record->presumption->ending == ENDING_ARROW ? READING_ARROW : READING_KEYWORD;
}

static void gather(struct inference *inference, const struct op *op)
{
    struct document *document = inference->document;
    const struct record *record = op_record(document, op);
    const struct presumption *presumption = record->presumption;
    bool is_lone = record->operand_count == 1 && presumption && presumption->results &&
                   presumption->ending == ENDING_COLON;
    for (size_t i = 0; i < record->operand_count; i++) {
        const struct value *value = op_operand(op, record, i);
        struct text type = record->operands[i].type;
        if (presumption && type.start)
            add_claim(inference, (struct claim){value, op, READING_ANNOTATION, type});
        else if (presumption)
            add_claim(inference,
                      (struct claim){value, op, is_lone ? READING_LONE_OPERAND : READING_OPERANDS,
                                     presumption->operands[record->operands[i].index]});
        else if (!value_declared_type(document, value).start)
            add_evidence(inference, value, (struct evidence){{type, NULL}, NULL});
    }
    for (size_t i = 0; presumption && presumption->results && i < op->result_count; i++)
        add_claim(inference, (struct claim){op_result(op, i), op, reading_of_results(record),
                                            presumption->results[i]});
}

static enum verdict *verdict_of(const struct inference *inference, const struct claim *claim)
{
    return &inference->verdicts[claim->op->name * READING_COUNT + claim->reading];
}

/* What is known of a value, apart from what the claim's own reading says. */
static struct text rival_type(const struct inference *inference, const struct claim *claim)
{
    struct text declared = value_declared_type(inference->document, claim->value);
    const struct evidence *evidence = evidence_of(inference, claim->value);
    if (declared.start || !evidence)
        return declared;
    bool is_own =
        evidence->claim && verdict_of(inference, evidence->claim) == verdict_of(inference, claim);
    return is_own ? NO_TEXT : evidence->type.text;
}

static void judge(struct inference *inference)
{
    for (size_t i = 0; i < inference->claims.count; i++) {
        const struct claim *claim = &inference->claims.items[i];
        enum verdict *verdict = verdict_of(inference, claim);
        struct text rival = *verdict == CONTRADICTED ? NO_TEXT : rival_type(inference, claim);
        if (rival.start)
            *verdict =
                types_equal(&inference->document->aliases, rival, claim->type, claim->op->start)
                    ? CONFIRMED
                    : CONTRADICTED;
    }
}

static struct known_type known_so_far(const struct inference *inference, const struct value *value)
{
    struct text declared = value_declared_type(inference->document, value);
    const struct evidence *evidence = declared.start ? NULL : evidence_of(inference, value);
    return evidence ? evidence->type : (struct known_type){declared, NULL};
}

/* Comparisons, loads and queries of a size end in their operand's type, which their result lacks.
 */
static bool gives_another_type(const struct record *record)
{
    static const char *const words[] = {"cmp", "compare", "load", "dim", "rank", "extract"};
    const char *dot = text_find_last(record->name, '.');
    struct text name = dot ? text_between(dot, text_end(record->name)) : record->name;
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (text_find(name, text_from(words[i])))
            return true;
    return record->presumption->has_subscript;
}

/* An ending that is surely not the operand's type is the result's after all. */
static bool is_implausible(const struct inference *inference, const struct claim *claim)
{
    struct document *document = inference->document;
    const struct record *record = op_record(document, claim->op);
    if (claim->reading != READING_COLON || text_is(claim->type, "i1") ||
        !gives_another_type(record))
        return false;
    const struct value *first = op_operand(claim->op, record, 0);
    struct text type = first ? known_so_far(inference, first).text : NO_TEXT;
    return !type.start || types_equal(&document->aliases, type, claim->type, claim->op->start);
}

/* Takes the claims of one reading as evidence: those that count as stated, or else the others. */
static void believe(struct inference *inference, enum reading reading, bool as_stated)
{
    for (size_t i = 0; i < inference->claims.count; i++) {
        const struct claim *claim = &inference->claims.items[i];
        enum verdict verdict =
            claim->reading == reading ? *verdict_of(inference, claim) : CONTRADICTED;
        bool is_stated = verdict == CONFIRMED || reading == READING_ANNOTATION;
        if (verdict != CONTRADICTED && is_stated == as_stated &&
            (as_stated || !is_implausible(inference, claim)))
            add_evidence(inference, claim->value,
                         (struct evidence){{claim->type, as_stated ? NULL : claim->op}, claim});
    }
}

static void forget_contradicted(struct inference *inference)
{
    for (size_t i = 0; i < inference->claims.count; i++) {
        const struct claim *claim = &inference->claims.items[i];
        const struct evidence *evidence = evidence_of(inference, claim->value);
        if (evidence && evidence->claim == claim && *verdict_of(inference, claim) == CONTRADICTED)
            *map_place(inference->document->context, &inference->evidence,
                       value_origin(claim->value), claim->value->number) = NULL;
    }
}

/* In `%a = %b`, the argument presumably has the type of the value. */
static void follow_initializers(struct inference *inference, const struct op *op)
{
    FOR_EACH_REGION (region, op) {
        for (size_t i = 0; region->first && i < region->first->argument_count; i++) {
            const struct value *argument = &region->first->arguments[i].value;
            const struct use *use = argument_initializer(argument);
            struct text type =
                use && use->value ? known_so_far(inference, use->value).text : NO_TEXT;
            if (type.start)
                add_evidence(inference, argument, (struct evidence){{type, op}, NULL});
        }
    }
}

static struct inference *infer(struct document *document)
{
    struct inference *inference = ARENA_NEW(document->context, struct inference);
    struct op *root = document->root;
    inference->document = document;
    for (struct op *op = root; (op = walk_next(op, root));)
        gather(inference, op);
    inference->verdicts = arena_array(document->context, document->op_names.count * READING_COUNT,
                                      sizeof(enum verdict));
    /* Each round is evidence for the next: annotations, then what they confirm, and once more. */
    for (size_t round = 0; round < 3; round++) {
        judge(inference);
        forget_contradicted(inference);
        for (enum reading reading = 0; reading < (round ? READING_COUNT : 1); reading++)
            believe(inference, reading, true);
    }
    for (enum reading reading = 0; reading < READING_COUNT; reading++)
        believe(inference, reading, false);
    for (struct op *op = root; (op = walk_next(op, root));)
        follow_initializers(inference, op);
    return inference;
}

static struct known_type inferred_type(struct document *document, const struct value *value)
{
    if (!document->inference)
        document->inference = infer(document_as_parsed(document));
    const struct evidence *evidence = evidence_of(document->inference, value);
    return evidence ? evidence->type : (struct known_type){0};
}

struct known_type value_known_type(struct document *document, const struct value *value)
{
    struct text type = value_declared_type(document, value);
    return type.start ? (struct known_type){type, NULL} : inferred_type(document, value);
}

struct known_type result_known_type(struct document *document, const struct op *op, size_t number)
{
    return number < op->result_count
               ? value_known_type(document, op_result(op, number))
               : (struct known_type){op_record(document, op)->results[number].type, NULL};
}

struct text type_for_output(struct document *document, struct known_type type,
                            const struct op *owner, const char *purpose)
{
    if (!type.text.start)
        fail_undefined_op(document, owner, purpose);
    if (!type.presumed_at)
        return type.text;
    struct text name = op_name(document, type.presumed_at)->text;
    if (document_warns_of(document, name))
        warn_at(document->context, op_place(document, type.presumed_at),
                "the type '%.*s' is presumed from the way that '%.*s' is written; name your "
                "compiler with --opt to be sure",
                TEXT_SHOWN(type.text), TEXT_SHOWN(name));
    return type.text;
}
