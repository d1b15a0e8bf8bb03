#include "core/dialect/definition.h"

#include "core/ir/ir.h"

struct trait_name {
    const char *name;
    unsigned trait;
};

static const struct trait_name trait_names[] = {
    {"symbol", TRAIT_SYMBOL},
    {"symbol-table", TRAIT_SYMBOL_TABLE},
    {"isolated", TRAIT_ISOLATED},
    {"graph", TRAIT_GRAPH},
    {"terminator", TRAIT_TERMINATOR},
    {"segments", TRAIT_SEGMENTS},
    {"declarable", TRAIT_DECLARABLE},
    {"private-declaration", TRAIT_PRIVATE_DECLARATION},
    {"any-types", TRAIT_ANY_TYPES},
    {"payload", TRAIT_PAYLOAD},
    {"optional-operands", TRAIT_OPTIONAL_OPERANDS},
    {"constant", TRAIT_CONSTANT},
    {"function", TRAIT_FUNCTION},
    {"one-result", TRAIT_ONE_RESULT},
    {"call", TRAIT_CALL},
    {"return", TRAIT_RETURN | TRAIT_TERMINATOR},
    {"names-own-function", TRAIT_NAMES_OWN_FUNCTION},
    {"needs-parent", TRAIT_NEEDS_PARENT},
    {"pinned", TRAIT_PINNED},
    {"closed", TRAIT_CLOSED},
    {"external-target", TRAIT_EXTERNAL_TARGET},
    {"shared-arguments", TRAIT_SHARED_ARGUMENTS},
    {"versioned", TRAIT_VERSIONED},
};

static const struct trait_name effect_names[] = {
    {"pure", EFFECT_PURE},
    {"allocates", EFFECT_ALLOCATES},
    {"reads", EFFECT_READS},
    {"writes", EFFECT_WRITES},
    {"any-effect", EFFECT_ANY},
    {"may-trap", EFFECT_MAY_TRAP},
    {"no-capture", EFFECT_NO_CAPTURE},
    {"frame", EFFECT_FRAME},
    {"inlinable", EFFECT_INLINABLE},
    {"no-inline", EFFECT_NO_INLINE},
    {"sequential", EFFECT_SEQUENTIAL},
    {"once", EFFECT_ONCE},
    {"multi-block", EFFECT_MULTI_BLOCK},
    {"no-return", EFFECT_NO_RETURN},
    {"commutative", EFFECT_COMMUTATIVE},
};

static const char *const rule_keywords[] = {
    [RULE_TYPE] = "type",           [RULE_LET] = "let",     [RULE_PROPERTY] = "property",
    [RULE_ATTRIBUTE] = "attribute", [RULE_CACHE] = "cache", [RULE_TERMINATOR] = "terminator",
    [RULE_YIELD] = "yield",         [RULE_BODY] = "body",   [RULE_BLOCK] = "block",
};

static const char *const role_keywords[ROLE_COUNT] = {
    "call", "return", "empty-return", "branch", "constant", "private", "after-signature",
};

static const char *const constraint_keywords[] = {
    "accepts",   "keeps",   "keys",  "typed",       "fixed",      "elements",  "data",
    "cast",      "enum",    "flags", "constant",    "needs-data", "type-code", "type-codes",
    "type-keys", "scalars", "named", "names-ports", "gives",      "hides",
};

static const struct trait_name change_names[] = {
    {"widths", CHANGE_WIDTH},
    {"index", CHANGE_TO_INDEX | CHANGE_FROM_INDEX},
    {"kinds", CHANGE_WIDTH | CHANGE_TO_INDEX | CHANGE_KIND},
    {"sizes", CHANGE_SIZES},
    {"unknowns", CHANGE_UNKNOWNS},
    {"layouts", CHANGE_LAYOUT},
    {"shapes", CHANGE_CONTAINER},
    {"anything", 2 * CHANGE_APART - 1},
};

/* Clauses of which only the first counts. The groups come first, in the order of their kinds. */
enum single_clause {
    CLAUSE_OPERANDS,
    CLAUSE_RESULTS,
    CLAUSE_SUCCESSORS,
    CLAUSE_REGIONS,
    CLAUSE_FORMAT,
    CLAUSE_DEFAULT_DIALECT,
    CLAUSE_DEFINITION_ONLY,
    CLAUSE_CALLEE,
    CLAUSE_STRING_NAME,
    SINGLE_CLAUSE_COUNT,
};

static const char *const single_keywords[SINGLE_CLAUSE_COUNT] = {
    "operands",        "results",         "successors", "regions",     "format",
    "default-dialect", "definition-only", "callee",     "string-name",
};

/* The first letter mostly spares measuring the keyword. */
static bool is_keyword(struct text word, const char *keyword)
{
    return word.length && word.start[0] == keyword[0] && text_is(word, keyword);
}

static size_t find_keyword(const char *const *keywords, size_t count, struct text word)
{
    size_t index = 0;
    while (index < count && !is_keyword(word, keywords[index]))
        index++;
    return index;
}

/* group ::= name (`?` | `*`)? */
static size_t declare_group(struct context *context, struct definition *definition,
                            struct text *rest, enum variable_kind kind, size_t region)
{
    *rest = text_trim(*rest);
    struct variable group = {take_variable_name(context, rest), kind, ARITY_ONE, region};
    if (take_mark(rest, '?'))
        group.arity = ARITY_OPTIONAL;
    else if (take_mark(rest, '*'))
        group.arity = ARITY_MANY;
    return definition_declare(context, definition, group);
}

/* groups ::= (group (`(` group* `)`)?)*     where only a region has arguments */
static void declare_groups(struct context *context, struct definition *definition, struct text rest,
                           enum variable_kind kind)
{
    while (text_trim(rest).length) {
        size_t group = declare_group(context, definition, &rest, kind, 0);
        if (kind != VARIABLE_REGIONS || !take_mark(&rest, '('))
            continue;
        if (definition->variables.items[group].arity != ARITY_ONE)
            fail_at(context, rest.start - 1, "only a single region can name its arguments");
        definition->names_arguments = true;
        while (!take_mark(&rest, ')'))
            declare_group(context, definition, &rest, VARIABLE_ARGUMENTS, group);
    }
}

static unsigned find_trait(const struct trait_name *names, size_t count, struct text word)
{
    for (size_t i = 0; i < count; i++)
        if (is_keyword(word, names[i].name))
            return names[i].trait;
    return 0;
}

unsigned accepted_changes(struct context *context, struct text words)
{
    unsigned changes = 0;
    for (struct text word; words.length && (word = text_take_word(&words)).length;) {
        unsigned change = find_trait(change_names, COUNT_OF(change_names), word);
        if (!change)
            fail_at(context, word.start, "unknown change '%.*s'", TEXT_SHOWN(word));
        changes |= change;
    }
    return changes;
}

static bool is_constraint(struct text keyword)
{
    return find_keyword(constraint_keywords, COUNT_OF(constraint_keywords), keyword) <
           COUNT_OF(constraint_keywords);
}

/* traits ::= trait* ((`if` | `unless`) key word*)? */
static void add_traits(struct context *context, struct definition *definition, struct text rest)
{
    unsigned traits = 0;
    unsigned effects = 0;
    struct text word;
    while ((word = text_take_word(&rest)).length && !text_is(word, "if") &&
           !text_is(word, "unless")) {
        unsigned trait = find_trait(trait_names, COUNT_OF(trait_names), word);
        unsigned effect = find_trait(effect_names, COUNT_OF(effect_names), word);
        if (!trait && !effect)
            fail_at(context, word.start, "unknown trait '%.*s'", TEXT_SHOWN(word));
        traits |= trait;
        effects |= effect;
    }
    definition->traits |= traits;
    if (!word.length) {
        definition->effects.traits |= effects;
        return;
    }
    struct text key = text_take_word(&rest);
    if (traits || !effects)
        fail_at(context, word.start, "only the traits of effects can depend on an attribute");
    if (!key.length)
        fail_at(context, text_end(word), "expected an attribute's key");
    VECTOR_PUSH(context, &definition->effects.conditions,
                (struct effect_condition){effects, text_is(word, "unless"), key, text_trim(rest)});
}

static size_t rule_variable(struct context *context, const struct definition *definition,
                            enum rule_kind kind, struct text name)
{
    size_t index = definition_variable(context, definition, name);
    enum variable_kind found = definition->variables.items[index].kind;
    if (kind == RULE_TYPE && found > VARIABLE_ARGUMENTS)
        fail_at(context, name.start, "'%.*s' has no type", TEXT_SHOWN(name));
    if (kind >= RULE_TERMINATOR && found != VARIABLE_REGIONS)
        fail_at(context, name.start, "'%.*s' is no region", TEXT_SHOWN(name));
    return index;
}

/* The template of an attribute that is named after its text variable. */
static const struct part *variable_template(struct context *context,
                                            const struct definition *definition, struct text name)
{
    struct part *part = ARENA_NEW(context, struct part);
    part->kind = PART_VARIABLE;
    part->variable = definition_variable(context, definition, name);
    return part;
}

/* Removes the names of a rule from `rest`, with the '=' that may follow them. */
static struct text take_rule_names(struct text *rest)
{
    const char *equals = text_find(*rest, TEXT("="));
    struct text names = text_between(rest->start, equals ? equals : text_end(*rest));
    *rest = equals ? text_trim(text_between(equals + 1, text_end(*rest))) : NO_TEXT;
    return names;
}

/* rule ::= keyword name+ (`=` template)? */
static void add_rules(struct context *context, struct definition *definition, enum rule_kind kind,
                      struct text rest)
{
    struct text names = text_trim(take_rule_names(&rest));
    bool is_attribute = kind >= RULE_PROPERTY && kind <= RULE_CACHE;
    if (!names.length)
        fail_at(context, names.start, "expected a name");
    if (!rest.start && !is_attribute && kind != RULE_BLOCK)
        fail_at(context, text_end(names), "expected '='");
    const struct part *template = rest.start ? template_compile(context, definition, rest) : NULL;
    for (struct text name; (name = text_take_word(&names)).length;) {
        struct rule rule = {kind, name, 0, template};
        if (!is_attribute)
            rule.variable = rule_variable(context, definition, kind, name);
        else if (!rest.start)
            rule.template = variable_template(context, definition, name);
        VECTOR_PUSH(context, &definition->rules, rule);
    }
}

/* default ::= key+ `=` attribute */
static void add_defaults(struct context *context, struct definition *definition, struct text rest)
{
    struct text keys = text_trim(take_rule_names(&rest));
    if (!keys.length || !rest.length)
        fail_at(context, text_end(keys), "expected an attribute's key, '=' and its value");
    for (struct text key; (key = text_take_word(&keys)).length;)
        VECTOR_PUSH(context, &definition->effects.defaults, (struct default_value){key, rest});
}

/* builds ::= role text */
static void add_role(struct context *context, struct definition *definition, struct text rest)
{
    struct text word = text_take_word(&rest);
    size_t role = find_keyword(role_keywords, ROLE_COUNT, word);
    if (role == ROLE_COUNT)
        fail_at(context, word.start, "unknown role '%.*s'", TEXT_SHOWN(word));
    if (!definition->builds[role].start)
        definition->builds[role] = text_trim(rest);
}

/* A misspelt clause must be reported before what it leaves undeclared. */
static void check_keyword(struct context *context, struct text keyword)
{
    if (!text_is(keyword, "traits") && !text_is(keyword, "builds") &&
        !text_is(keyword, "default") && !is_constraint(keyword) &&
        find_keyword(rule_keywords, COUNT_OF(rule_keywords), keyword) == COUNT_OF(rule_keywords))
        fail_at(context, keyword.start, "unknown clause '%.*s'", TEXT_SHOWN(keyword));
}

static void read_single_clauses(struct context *context, struct definition *definition,
                                const struct clause *clauses, size_t count)
{
    struct text singles[SINGLE_CLAUSE_COUNT] = {0};
    while (count--) {
        size_t index = find_keyword(single_keywords, SINGLE_CLAUSE_COUNT, clauses[count].keyword);
        if (index < SINGLE_CLAUSE_COUNT)
            singles[index] = clauses[count].rest;
        else
            check_keyword(context, clauses[count].keyword);
    }
    declare_groups(context, definition, singles[CLAUSE_OPERANDS], VARIABLE_OPERANDS);
    declare_groups(context, definition, singles[CLAUSE_RESULTS], VARIABLE_RESULTS);
    declare_groups(context, definition, singles[CLAUSE_SUCCESSORS], VARIABLE_SUCCESSORS);
    declare_groups(context, definition, singles[CLAUSE_REGIONS], VARIABLE_REGIONS);
    definition->default_dialect = singles[CLAUSE_DEFAULT_DIALECT];
    definition->definition_only = singles[CLAUSE_DEFINITION_ONLY];
    definition->string_name = singles[CLAUSE_STRING_NAME];
    definition->callee = singles[CLAUSE_CALLEE];
    if (singles[CLAUSE_FORMAT].start)
        definition->format = format_compile(context, definition, singles[CLAUSE_FORMAT]);
}

struct definition *definition_compile(struct context *context, const struct clause *clauses,
                                      size_t count)
{
    struct definition *definition = ARENA_NEW(context, struct definition);
    read_single_clauses(context, definition, clauses, count);
    for (size_t i = 0; i < count; i++) {
        if (!text_is(clauses[i].keyword, "let"))
            continue;
        struct text rest = clauses[i].rest;
        struct text names = take_rule_names(&rest);
        for (struct text name; (name = text_take_word(&names)).length;)
            definition_text_variable(context, definition, name);
    }
    for (size_t i = 0; i < count; i++) {
        struct text keyword = clauses[i].keyword;
        size_t kind = find_keyword(rule_keywords, COUNT_OF(rule_keywords), keyword);
        if (kind < COUNT_OF(rule_keywords))
            add_rules(context, definition, (enum rule_kind)kind, clauses[i].rest);
        else if (text_is(keyword, "traits"))
            add_traits(context, definition, clauses[i].rest);
        else if (text_is(keyword, "builds"))
            add_role(context, definition, clauses[i].rest);
        else if (text_is(keyword, "default"))
            add_defaults(context, definition, clauses[i].rest);
        else if (is_constraint(keyword))
            VECTOR_PUSH(context, &definition->constraints, clauses[i]);
        if (text_is(keyword, "accepts"))
            accepted_changes(context, clauses[i].rest);
    }
    return definition;
}

const struct rule *definition_rule(const struct definition *definition, enum rule_kind kind,
                                   struct text name)
{
    for (size_t i = 0; definition && i < definition->rules.count; i++) {
        const struct rule *rule = &definition->rules.items[i];
        if (rule->kind == kind && (!name.start || text_equal(rule->name, name)))
            return rule;
    }
    return NULL;
}
