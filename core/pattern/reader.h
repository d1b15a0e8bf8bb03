/* The state of reading one rule. Internal to core/pattern/. */
#ifndef CORE_PATTERN_READER_H
#define CORE_PATTERN_READER_H

#include "core/dialect/registry.h"
#include "core/select/terms.h"
#include "core/select/units.h"

enum {
    MAX_PATTERN_TERMS = 4096,
    MAX_RULE_NESTING = 100,
};

struct hidden_name {
    struct text key;
    struct pattern_variable *variable;
};

struct rule_reader {
    struct context *context;
    struct registry *registry;
    struct scanner scanner;
    bool is_file; /* a blank line ends a rule */
    size_t nesting, region_depth, angle_depth, term_count;
    struct interner variables; /* by name, with the #number of a later result */

    /* For a replacement. */
    const struct pattern_op *root; /* null while the pattern is read */
    size_t group_count;
    VECTOR(struct hidden_name) hidden; /* what names meant before the ops being read defined them */
    text_vector unbound;               /* names that only a region's header can explain */
    struct text ambiguous_name;        /* that it shares with several values of the pattern */
    bool copies_text;                  /* which may use any of those */
};

struct token {
    struct text text; /* empty at the end */
    enum lexeme kind;
    struct text gap; /* the blanks and comments before it */
};

/* tokens.c */
struct token peek_token(const struct rule_reader *reader);
struct token take_token(struct rule_reader *reader);
bool accept_mark(struct rule_reader *reader, const char *mark);
_Noreturn void fail_expecting(const struct rule_reader *reader, const char *what);
bool at_arrow(const struct rule_reader *reader);

/* At the end of the text, or of a rule of a file. */
bool at_rule_end(const struct rule_reader *reader);

/* At names with an '=' after them, and then an op's name. */
bool at_results(const struct rule_reader *reader);

/* Whether the next token starts another op or block, although no ';' says so. */
bool at_next_statement(const struct rule_reader *reader);

/* At a '{', tells whether ops stand inside. */
bool at_region_of_ops(const struct rule_reader *reader);

/* variables.c. Each reads a name, with any "...", into a term. */
struct term read_dollar_variable(struct rule_reader *reader);
struct term read_used_name(struct rule_reader *reader);

/* Appends a term for each result of one group, or for one argument. */
void read_defined_name(struct rule_reader *reader, term_vector *terms);

/* Lets later uses see those names. `op` is null in a region. */
void define_names(struct rule_reader *reader, struct terms terms, struct pattern_op *op);

/* In a pattern, before a region: each new name with an '=' after it is that region's argument. */
void define_header_names(const term_vector *terms);

/* Frees the names that a pattern's op defines in its header and its regions. */
void end_pattern_scope(const struct pattern_op *op);

/* Undoes the definitions since the reader had hidden so many names. */
void end_scope(struct rule_reader *reader, size_t hidden_count);

/* What the name of a variable means now. */
struct pattern_variable *variable_named_like(struct rule_reader *reader,
                                             const struct pattern_variable *variable);

/* reader.c */

/* One term, or a bracket with all that it holds. */
void read_terms(struct rule_reader *reader, term_vector *terms);

/* Ops with ';' or line ends between them, up to a '}', a "=>" or the rule's end. */
void read_statements(struct rule_reader *reader, term_vector *terms);

/* generic.c: sets `generic` for the op and those in its regions, where a definition allows */
void derive_generic_patterns(struct rule_reader *reader, struct pattern_op *op);

#endif
