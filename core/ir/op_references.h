/* What ops refer to: symbols, aliases and resources, in their own text and behind aliases. */
#ifndef CORE_IR_OP_REFERENCES_H
#define CORE_IR_OP_REFERENCES_H

#include "core/ir/operation.h"
#include "core/ir/references.h"

struct reference {
    enum reference_kind kind;
    struct text text;
    struct text alias;   /* the alias in the op's text that leads to it, or no text */
    bool is_in_location; /* of the op or an argument */
};

typedef VECTOR(struct reference) reference_vector;

/* Those of `strings`, which are in the order of their places, that start in `text`. */
struct text_list texts_within(const text_vector *strings, struct text text);

/* The references in `text` that are names in strings. Each is a path of one symbol, with no '@'. */
struct text_list symbol_strings_in(const struct document *document, struct text text);

/* Replaces `found` with the references in the op's own text, as it will be printed. */
void op_references(struct document *document, const struct op *op, reference_vector *found);

/* The same for symbol paths alone, with those behind aliases. Fails past a limit. The op's
 * body is still lazy afterwards only if nothing in it names a symbol. */
void op_symbol_paths(struct document *document, const struct op *op, reference_vector *found);

/* Likewise for a type or an attribute. */
void text_symbol_paths(struct document *document, struct text text, reference_vector *found);

/* False if its text shows that it cannot, even through an alias. */
bool body_may_name_symbols(struct document *document, const struct lazy_body *body);

/* The same for an op with all inside it. `plain` is the caller's note of some text without an '@',
 * and no text at first. It keeps a walk linear. */
bool op_tree_may_name_symbols(struct document *document, const struct op *op, struct text *plain);

/* The aliases and resources that the text of some ops needs, each once. Zeroed, it is empty. */
struct dependencies {
    bool omits_locations; /* those of ops and arguments do not count */
    VECTOR(struct alias *) aliases;
    VECTOR(const struct resource *) resources;
    text_vector missing_resources;
    struct map members;
};

/* Adds those of `root` and of all inside it. */
void dependencies_add(struct document *document, struct dependencies *dependencies,
                      const struct op *root);
void dependencies_add_text(struct document *document, struct dependencies *dependencies,
                           struct text text);
void dependencies_add_alias(struct document *document, struct dependencies *dependencies,
                            struct alias *alias);
void dependencies_release(struct context *context, struct dependencies *dependencies);

/* Once for each reference, and for the first few of a document only. */
void warn_of_missing(struct document *document, struct text reference, const char *what);

/* The last blob of that key, which may be quoted; null if there is none. */
const struct resource *resource_find(struct document *document, struct text key);

#endif
