/* The selector language: compiles selectors into one predicate tree, and runs it over documents.
 * man/mlir-clone-selectors.7 describes the language. */
#ifndef CORE_SELECT_SELECTOR_H
#define CORE_SELECT_SELECTOR_H

#include "core/base/buffer.h"
#include "core/dialect/registry.h"
#include "core/ir/selection.h"

enum {
    MAX_SELECTOR_NESTING = 200
};

/* Lives in `context`, and serves any number of documents. */
struct program *program_create(struct context *context, struct registry *registry);

/* A union of paths. */
struct selector *selector_create(struct program *program);

/* Adds the paths of `text`, which is borrowed and must be followed by a line end or a zero byte.
 * With `pick`, a path selects what defines that variable. Fails with a place in `text`. */
void selector_add(struct program *program, struct selector *selector, struct text text,
                  struct text pick);

/* The same where `text` starts with a line and a column in `file`. In a document of another name,
 * those mean the ops with that location, if there are any. */
void selector_add_pasted(struct program *program, struct selector *selector, struct text file,
                         struct text text, struct text pick);

/* Whether each of its paths ends in a symbol's name. */
bool selector_is_by_symbol(const struct selector *selector);

/* Builds the tree. Call it once, after the last selector. */
void program_finish(struct program *program);

void program_explain(const struct program *program, struct buffer *out);

/* False if no step can match an op of this name that is no symbol. Any thread may ask. */
bool program_may_match(const struct program *program, struct text name);

/* Walks the document once, and warns of what its text hid from the filters. The result lives in the
 * document's context. */
struct matcher *program_run(const struct program *program, struct document *document);

match_vector matcher_select(struct matcher *matcher, const struct selector *selector);

/* Each match apart, with the slice that grows from it. The groups lie in the arena, and cannot
 * grow. */
typedef VECTOR(match_vector) match_groups;
match_groups matcher_select_each(struct matcher *matcher, const struct selector *selector);

/* The number of selected ops, or of roots for a selector that has patterns alone. */
size_t matcher_count(struct matcher *matcher, const struct selector *selector);

/* For a selection that is empty: appends "; did you mean ...?" if the document has near names. */
void program_suggest(const struct program *program, struct document *document, struct buffer *out);

#endif
