/* The stages of a lazy parse. Internal to core/parse/.
 *
 * The first pass reads all but the bodies of functions, whose ends it guesses from the indentation.
 * Workers then read each of those functions whole. Whatever goes wrong, be it a fault of the text,
 * a bad guess or a body that depends on what is around it, is a refusal, and the text is then
 * parsed eagerly. So diagnostics only ever come from one pass in text order. */
#ifndef CORE_PARSE_BODIES_H
#define CORE_PARSE_BODIES_H

#include "core/parse/parse.h"
#include "core/parse/parser.h"

struct body {
    struct lazy_body base;
    struct bodies *all;
    struct op *function; /* as the first pass read it */

    /* What the parser knew at the function. */
    struct text default_dialect;
    const struct definition *dialect_owner;
    const char *opaque_start;
    size_t depth;

    /* From a worker to the merge. */
    struct body_reader *reader;
    struct region *region; /* null if it was not kept */
    size_t first_name, first_symbol, symbol_count;
};

/* Those of one document. */
struct bodies {
    struct document *document;
    const struct laziness *laziness; /* during the parse */
    void (*build)(struct lazy_body *body, struct op *function);
    void (*allow_stretches)(struct parser *parser, const char *limit);
    VECTOR(struct body *) list; /* in text order */
    size_t bytes, largest;
    const char *searched_in_vain; /* no end is looked for again before this; null at first */
    struct body_reader *late_reader;
};

/* Reads functions into a document of its own, so that it needs no lock and sees no value that
 * another pass has bound. */
struct body_reader {
    struct document *owner;
    struct document document;
    struct parser parser;

    VECTOR(uint32_t) op_numbers, spelling_numbers, symbol_numbers; /* the owner's, by its own */
    bool has_other_numbers;
};

/* body_reader.c. Until the reader shares something, it only reads the owner. */
void body_reader_init(struct body_reader *reader, struct document *owner, struct context *context,
                      struct context *arena, struct registry *registry);

/* Leaves the body's symbols, op names and doubtful words at the ends of the reader's lists. */
struct region *body_reader_read(struct body_reader *reader, const struct body *body);

/* The owner's number for one of the reader's op names. */
uint32_t body_reader_op_number(struct body_reader *reader, uint32_t number);

/* Enters the reader's names of values and symbols in the owner. */
void body_reader_share_names(struct body_reader *reader);

/* The same, and gives the owner's parser the symbols and words that are in doubt. */
void body_reader_share_findings(struct body_reader *reader, struct parser *parser);

/* The owner's name for one that the reader has shared. */
static inline value_name body_reader_value_name(const struct body_reader *reader, value_name name)
{
    return name != NO_NAME && name & NAME_INTERNED
               ? reader->spelling_numbers.items[name >> 1] << 1 | NAME_INTERNED
               : name;
}

/* Gives an op and all in it the owner's numbers for their shared names. Touches nothing else. */
void body_reader_hand_over(const struct body_reader *reader, struct op *op);

/* Makes `region`, whose names must have been shared, the body of `function`. Touches nothing else.
 */
void body_reader_attach(const struct body_reader *reader, struct region *region,
                        struct op *function);

/* For an op that the reader has listed among its symbols. */
void body_reader_share_symbol(const struct body_reader *reader, struct op *op);

/* A lazy body's `build`. */
void build_body(struct lazy_body *body, struct op *function);

/* body_workers.c: checks all the bodies that `parser` has skipped, and builds some. */
void read_bodies(struct parser *parser);

/* stretches.c: lets the parser read long blocks before `limit` on the host's pool. */
void allow_stretches(struct parser *parser, const char *limit);

#endif
