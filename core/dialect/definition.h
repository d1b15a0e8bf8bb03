/* A compiled op definition. man/mlir-clone-ops.5 describes the notation. */
#ifndef CORE_DIALECT_DEFINITION_H
#define CORE_DIALECT_DEFINITION_H

#include "core/base/vector.h"

enum {
    MAX_VARIABLES = 128,
    MAX_DEFINITION_NESTING = 100,
    MAX_ARGUMENTS = 8, /* of a directive or function */
};

enum variable_kind {
    VARIABLE_OPERANDS,
    VARIABLE_RESULTS,
    VARIABLE_ARGUMENTS,
    VARIABLE_SUCCESSORS,
    VARIABLE_REGIONS,
    VARIABLE_TEXT,
};

enum arity {
    ARITY_ONE,
    ARITY_OPTIONAL,
    ARITY_MANY,
};

struct variable {
    struct text name;
    enum variable_kind kind;
    enum arity arity;
    size_t region; /* the variable of the region that arguments belong to */
};

struct decoder;
struct element;

/* A part of a format written in C. It returns false if the text does not fit. */
struct directive {
    const char *name;
    const char *parameters; /* a letter each: operands, results, arguments, or text */
    bool (*match)(struct decoder *decoder, const struct element *element);
};

/* A function of templates. It returns no text where it does not apply. */
struct function {
    const char *name;
    size_t parameter_count;
    struct text (*call)(struct decoder *decoder, const struct text *arguments);
};

enum element_kind {
    ELEMENT_LITERAL,
    ELEMENT_VARIABLE,
    ELEMENT_SEQUENCE,
    ELEMENT_CHOICE,
    ELEMENT_OPTIONAL,
    ELEMENT_REPEAT,
    ELEMENT_LIST,
    ELEMENT_CAPTURE,
    ELEMENT_COUNT,
    ELEMENT_SET,
    ELEMENT_TYPE,
    ELEMENT_RESULT_TYPES,
    ELEMENT_FUNCTIONAL_TYPE,
    ELEMENT_DIRECTIVE,
};

struct element {
    enum element_kind kind;
    struct text text; /* of a literal, or what is set */
    const struct directive *directive;
    size_t variables[MAX_ARGUMENTS];
    size_t variable_count;
    size_t input_count; /* how many of a functional type's variables are its inputs */
    const struct element *first_child, *next;
};

enum part_kind {
    PART_TEXT,
    PART_VARIABLE,
    PART_COUNT,
    PART_CALL,
};

/* A template is a list of parts. */
struct part {
    enum part_kind kind;
    struct text text;
    size_t variable;
    const struct function *function;
    const struct part *arguments[MAX_ARGUMENTS];
    const struct part *next;
};

enum rule_kind {
    RULE_TYPE,
    RULE_LET,
    RULE_PROPERTY,
    RULE_ATTRIBUTE,
    RULE_CACHE,
    RULE_TERMINATOR,
    RULE_YIELD,
    RULE_BODY,
    RULE_BLOCK,
};

/* Of the rules of one kind and name, the first that applies counts. */
struct rule {
    enum rule_kind kind;
    struct text name;
    size_t variable; /* unless the name is an attribute's */
    const struct part *template;
};

/* What a function's dialect has for the ops that edits create in and beside it. */
enum role {
    ROLE_CALL,
    ROLE_RETURN,
    ROLE_EMPTY_RETURN,
    ROLE_BRANCH,
    ROLE_CONSTANT,
    ROLE_PRIVATE,
    ROLE_AFTER_SIGNATURE,
    ROLE_COUNT,
};

/* The traits that say what an op may do, and where it may go. */
enum effect_trait {
    EFFECT_PURE = 1 << 0,
    EFFECT_ALLOCATES = 1 << 1,
    EFFECT_READS = 1 << 2,
    EFFECT_WRITES = 1 << 3,
    EFFECT_ANY = 1 << 4,
    EFFECT_MAY_TRAP = 1 << 5,
    EFFECT_NO_CAPTURE = 1 << 6,
    EFFECT_FRAME = 1 << 7,
    EFFECT_INLINABLE = 1 << 8,
    EFFECT_NO_INLINE = 1 << 9,
    EFFECT_SEQUENTIAL = 1 << 10,
    EFFECT_ONCE = 1 << 11,
    EFFECT_MULTI_BLOCK = 1 << 12,
    EFFECT_NO_RETURN = 1 << 13,
    EFFECT_COMMUTATIVE = 1 << 14,

    EFFECT_STATED = EFFECT_PURE | EFFECT_ALLOCATES | EFFECT_READS | EFFECT_WRITES | EFFECT_ANY,
    EFFECT_ALL = (EFFECT_COMMUTATIVE << 1) - 1,
};

/* `traits ... if key word...`, or `unless`. */
struct effect_condition {
    unsigned traits;
    bool is_negated;
    struct text key, words;
};

/* `default key ... = value` */
struct default_value {
    struct text key, value;
};

/* What adds up over all the headings that cover an op. */
struct effects {
    unsigned traits;
    VECTOR(struct default_value) defaults;
    VECTOR(struct effect_condition) conditions;
};

/* A line of a definition, with its continuation lines. */
struct clause {
    struct text keyword, rest;
};

/* Of those with one keyword, the first counts. */
struct clause_list {
    struct clause *items;
    size_t count, capacity;
};

/* The ways in which the types of an op's values may change while it stays valid. */
enum type_change {
    CHANGE_WIDTH = 1 << 0, /* a number gets another width or format of its kind */
    CHANGE_TO_INDEX = 1 << 1,
    CHANGE_FROM_INDEX = 1 << 2, /* or from i1 */
    CHANGE_KIND = 1 << 3,       /* any other change of an element or a dialect's type */
    CHANGE_SIZES = 1 << 4,      /* known sizes become other known sizes */
    CHANGE_UNKNOWNS = 1 << 5,   /* a size becomes known or unknown */
    CHANGE_LAYOUT = 1 << 6,     /* or the encoding, or the memory space */
    CHANGE_SHAPE = 1 << 7,      /* any other change of a container */
    CHANGE_APART = 1 << 8,      /* each value's type changes without regard to the others' */

    CHANGE_CONTAINER = CHANGE_SIZES | CHANGE_UNKNOWNS | CHANGE_LAYOUT | CHANGE_SHAPE,
};

/* Of an `accepts` clause. Fails on an unknown word. */
unsigned accepted_changes(struct context *context, struct text words);

struct definition {
    unsigned traits;
    struct effects effects;
    struct clause_list constraints; /* see constraints.h */
    bool is_users;                  /* and not embedded */
    struct text builds[ROLE_COUNT]; /* no text for the conventional spelling */
    struct text default_dialect;
    struct text definition_only;  /* a property that a declaration may not have */
    struct text callee;           /* the attribute that names a call's callee, unless `callee` */
    struct text string_name;      /* the word after which a string names such a symbol */
    struct text op_name_keyword;  /* what precedes an op's name, if the format takes one */
    const struct element *format; /* null if the definition gives traits alone */
    VECTOR(struct variable) variables;
    VECTOR(struct rule) rules;
    text_vector keywords;        /* of the format */
    size_t written_region_count; /* the most that the format takes */
    bool reads_names;            /* its record depends on the names of values */
    bool merges_operands;        /* to the format, one name is one operand */
    bool names_arguments;        /* the format defines region arguments */
};

/* These fail with a place in the definition's text. Earlier clauses override later ones. */
struct definition *definition_compile(struct context *context, const struct clause *clauses,
                                      size_t count);
const struct element *format_compile(struct context *context, struct definition *definition,
                                     struct text format);
const struct part *template_compile(struct context *context, const struct definition *definition,
                                    struct text template);

/* The first rule of that kind, and of that name unless it is no text; null if there is none.
 * `definition` may be null. */
const struct rule *definition_rule(const struct definition *definition, enum rule_kind kind,
                                   struct text name);

/* Gives the index of the new variable. A name that is taken fails. */
size_t definition_declare(struct context *context, struct definition *definition,
                          struct variable variable);

/* The index of a variable. An unknown name fails. */
size_t definition_variable(struct context *context, const struct definition *definition,
                           struct text name);

/* The index of a text variable, which is declared by its first mention. */
size_t definition_text_variable(struct context *context, struct definition *definition,
                                struct text name);

/* Removes a variable's name from the start of `rest`. Fails if there is none. */
struct text take_variable_name(struct context *context, struct text *rest);

/* Removes blanks, and then `mark` if it comes next. */
bool take_mark(struct text *rest, char mark);

#endif
