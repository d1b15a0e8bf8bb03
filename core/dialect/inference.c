/* Infers types from the uses of values and from the endings of ops without a definition.
 *
 * Each way to read a type from the ops of one name is a reading. A stated type that contradicts it
 * for one op rules it out for all, and one that agrees makes all its types stated. Two untested
 * readings that contradict each other are both ruled out. */
#include "core/dialect/conventions.h"
#include "core/dialect/values.h"
#include "core/ir/value.h"
#include "core/syntax/types.h"

/* The most reliable first. The first is stated from the start. */
enum reading {
    READING_ANNOTATION,
    READING_NO_OPERANDS, /* as in `%r = op 1 : T`, where T can be nothing else's */
    READING_KEYWORD,
    READING_OPERANDS,
    READING_ARROW,
    READING_COLON,
    READING_LONE_OPERAND, /* as in `%r = op %a : T`, where T may be the result's alone */
    READING_SHARED,       /* as in `%r = op %a, %b : T`; it can only dispute another reading */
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

/* A selection's condition, which comes first, has a type of its own. */
static void add_shared_claims(struct inference *inference, const struct op *op,
                              const struct record *record)
{
    const struct presumption *presumption = record->presumption;
    if (record->operand_count < 2 || op->result_count != 1 || presumption->has_subscript ||
        presumption->ending != ENDING_COLON)
        return;
    for (size_t i = record->operand_count > 2; i < record->operand_count; i++)
        if (!record->operands[i].type.start &&
            !presumption->operands[record->operands[i].index].start)
            add_claim(inference, (struct claim){op_operand(op, record, i), op, READING_SHARED,
                                                presumption->results[0]});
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
    if (!presumption || !presumption->results)
        return;
    for (size_t i = 0; i < op->result_count; i++)
        add_claim(inference, (struct claim){op_result(op, i), op, reading_of_results(record),
                                            presumption->results[i]});
    add_shared_claims(inference, op, record);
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

static bool agrees(const struct inference *inference, const struct claim *claim, struct text type)
{
    return types_equal(&inference->document->aliases, type, claim->type, claim->op->start);
}

/* A comparison of truth values does end in its result's type, and that proves nothing. */
static bool fits_a_comparison(const struct claim *claim)
{
    return claim->reading == READING_COLON &&
           (text_is(claim->type, "i1") || text_ends_with(claim->type, TEXT("xi1>")));
}

static void judge(struct inference *inference)
{
    for (size_t i = 0; i < inference->claims.count; i++) {
        const struct claim *claim = &inference->claims.items[i];
        enum verdict *verdict = verdict_of(inference, claim);
        struct text rival = *verdict == CONTRADICTED ? NO_TEXT : rival_type(inference, claim);
        if (rival.start && !agrees(inference, claim, rival))
            *verdict = CONTRADICTED;
        else if (rival.start && !fits_a_comparison(claim))
            *verdict = CONFIRMED;
    }
}

static struct known_type known_so_far(const struct inference *inference, const struct value *value)
{
    struct text declared = value_declared_type(inference->document, value);
    const struct evidence *evidence = declared.start ? NULL : evidence_of(inference, value);
    return evidence ? evidence->type : (struct known_type){declared, NULL};
}

/* Comparisons, loads and queries end in their operand's type, which their result lacks. */
static bool gives_another_type(const struct record *record)
{
    static const char *const parts[] = {"cmp", "compare", "load", "dim", "rank", "extract"};
    static const char *const words[] = {
        "eq",    "ne",    "neq",      "lt",      "le",       "lte",     "gt",        "ge",
        "gte",   "slt",   "sle",      "sgt",     "sge",      "ult",     "ule",       "ugt",
        "uge",   "equal", "less",     "greater", "distinct", "ordered", "unordered", "is",
        "isnan", "isinf", "isfinite", "size",    "length",   "len",     "re",        "im",
        "real",  "imag",  "get",      "read",    "deref",    "access",  "atomic",
    };
    const char *dot = text_find(record->name, TEXT("."));
    struct text name = dot ? text_between(dot + 1, text_end(record->name)) : record->name;
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (text_find(name, text_from(parts[i])))
            return true;
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (name_has_word(name, words[i]))
            return true;
    return record->presumption->has_subscript ||
           (name_has_word(name, "abs") &&
            text_find(record->presumption->results[0], TEXT("complex<")));
}

/* An ending that is surely not the operand's type is the result's after all. */
static bool is_implausible(const struct inference *inference, const struct claim *claim)
{
    const struct record *record = op_record(inference->document, claim->op);
    if (claim->reading == READING_NO_OPERANDS) /* it makes a handle to what it ends with */
        return *claim->type.start != '!' &&
               (name_has_word(record->name, "type") || name_has_word(record->name, "attribute"));
    if (claim->reading != READING_COLON || text_is(claim->type, "i1") ||
        !gives_another_type(record))
        return false;
    const struct value *first = op_operand(claim->op, record, 0);
    struct text type = first ? known_so_far(inference, first).text : NO_TEXT;
    return !type.start || agrees(inference, claim, type);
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

/* Whether the type after the colon may be an operand's, and so need not be the result's. */
static bool is_ambiguous(const struct inference *inference, const struct claim *claim)
{
    if (claim->reading != READING_COLON)
        return claim->reading >= READING_LONE_OPERAND;
    for (size_t i = 0; i < claim->op->use_count; i++) {
        const struct value *value = op_uses(claim->op)[i].value;
        struct text type = value ? known_so_far(inference, value).text : NO_TEXT;
        if (!type.start || agrees(inference, claim, type))
            return true;
    }
    return false;
}

/* As in `%v = op %a : vector<4xf32>`, where %a is an element or a size. */
static bool is_made_from(const struct inference *inference, const struct claim *user,
                         struct text type)
{
    struct shaped_type shaped;
    struct document *document = inference->document;
    return user->reading >= READING_LONE_OPERAND &&
           split_shaped_type(document->context, aliases_resolve(&document->aliases, user->type),
                             &shaped) &&
           (text_is(type, "index") || text_equal(shaped.element, type));
}

static void rule_out(const struct inference *inference, const struct claim *claim)
{
    *verdict_of(inference, claim) = CONTRADICTED;
}

/* An ambiguous reading gives way to a clear one, and two of a kind rule each other out. */
static void settle_disputes(struct inference *inference)
{
    for (size_t i = 0; i < inference->claims.count; i++) {
        const struct claim *claim = &inference->claims.items[i];
        const struct evidence *evidence = evidence_of(inference, claim->value);
        if (!evidence || !evidence->type.presumed_at ||
            *verdict_of(inference, claim) == CONTRADICTED ||
            agrees(inference, claim, evidence->type.text) || is_implausible(inference, claim) ||
            is_made_from(inference, claim, evidence->type.text))
            continue;
        bool is_weak = is_ambiguous(inference, claim);
        if (!is_weak || is_ambiguous(inference, evidence->claim))
            rule_out(inference, evidence->claim);
        if (claim->reading < READING_LONE_OPERAND)
            rule_out(inference, claim);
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
        for (enum reading reading = 0; reading < (round ? READING_SHARED : 1); reading++)
            believe(inference, reading, true);
    }
    for (enum reading reading = 0; reading < READING_SHARED; reading++)
        believe(inference, reading, false);
    settle_disputes(inference);
    forget_contradicted(inference);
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
