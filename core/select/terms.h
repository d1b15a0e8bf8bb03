/* A pattern, as core/pattern/ reads it and the predicate tree takes it: ops whose text is a list of
 * terms. man/mlir-clone-patterns.7 describes the language. */
#ifndef CORE_SELECT_TERMS_H
#define CORE_SELECT_TERMS_H

#include "core/ir/ir.h"

enum term_kind {
    TERM_MARK,     /* one token, which must stand there as it is */
    TERM_LITERAL,  /* a word, type or attribute without variables, in any of its spellings */
    TERM_OP,       /* an op in a region */
    TERM_VALUE,    /* %x */
    TERM_VALUES,   /* %xs... */
    TERM_LABEL,    /* ^next */
    TERM_VARIABLE, /* $T */
    TERM_REST,     /* $REST... */
    TERM_TYPE_OF,  /* $type(%x), in a replacement */
};

struct pattern_variable {
    struct text name; /* with its sigil, and without any "..." or #number */
    enum term_kind kind;
    size_t number;              /* in its group of results */
    size_t slot;                /* from 1, in the order of matching; 0 until the tree has it */
    struct pattern_op *definer; /* if it is the result of an op that stands in no region */

    /* For a value that a pattern defines. Its name is free again after the op that holds it. */
    bool is_defined, is_out_of_scope, has_namesake;

    /* For a value that a replacement defines, whose slot counts the groups of those. */
    struct pattern_variable *group; /* the first of its group; null for a pattern's variable */
    const struct pattern_variable *hidden; /* the pattern's variable of that name, if any */
};

struct term {
    enum term_kind kind;
    struct text text;
    struct text gap;                   /* the blanks before it */
    struct pattern_variable *variable; /* null in a TERM_VARIABLE that takes anything */
    struct pattern_op *op;

    size_t span;  /* it starts so many terms, as a bracket does and the `tensor` of `tensor<$E>` */
    size_t depth; /* how far it is indented if it starts a line, in regions */
    bool starts_dictionary, starts_region, starts_line, is_in_angles;
    bool precedes_list; /* a ',' or ':' that goes if the list after it is empty */
    bool is_body;       /* a TERM_REST among ops or alone in braces, which takes comments too */
    char bracket;       /* what a TERM_REST matches is bound inside this and its partner */
};

typedef VECTOR(struct term) term_vector;

struct terms {
    const struct term *first, *stop;
};

/* What a pattern's op means, whatever its form. */
struct generic_pattern {
    term_vector operands;
    term_vector signature; /* matches what append_generic_signature writes */
    VECTOR(struct terms) regions;
    bool has_like_operands; /* two, of one type */
};

struct pattern_op {
    struct text text, name_token;
    struct text name; /* decoded */
    term_vector results, terms;
    const struct generic_pattern *generic; /* null if no definition gives one */
    bool has_location;

    /* These are set when the tree takes an op that stands in no region. */
    const struct pattern_variable *source; /* the result that leads to it; null for the root */
    size_t slot;
};

static inline bool pattern_op_is_generic(const struct pattern_op *op)
{
    return *op->name_token.start == '"';
}

static inline bool term_is(const struct term *term, const char *mark)
{
    return term->kind == TERM_MARK && text_is(term->text, mark);
}

static inline bool term_is_list(const struct term *term)
{
    return term->kind == TERM_VALUES || term->kind == TERM_REST;
}

static inline struct terms all_terms(const term_vector *terms)
{
    return (struct terms){terms->items, terms->count ? terms->items + terms->count : terms->items};
}

/* The ',' or the `close` after the entry of a dictionary that starts at `entry`. */
static inline const struct term *entry_stop(const struct term *entry, const struct term *close)
{
    while (entry != close && !term_is(entry, ","))
        entry += entry->span;
    return entry;
}

static inline const struct term *next_entry(const struct term *entry, const struct term *close)
{
    entry = entry_stop(entry, close);
    return entry + (entry != close);
}

struct pattern {
    size_t number;                   /* from 0, among the patterns of its program */
    VECTOR(struct pattern_op *) ops; /* the root is the last, and the first once the tree has it */
    size_t slot_count;
};

/* Results that the text leaves without names are no values to a pattern. */
static inline size_t named_result_count(const struct op *op)
{
    return *op->start == '%' ? op->result_count : 0;
}

/* What a variable, or one of the pattern's ops, stands for in a match. */
struct bound {
    struct op *op;       /* in whose text it was found; null until it is bound */
    struct text text;    /* a part of that text, or of an alias's value, or a text in the arena */
    struct value *value; /* null for a name that is no value's; the first of a list */
    struct value *const *values; /* of a list */
    size_t count;
};

#endif
