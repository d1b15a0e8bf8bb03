/* Op definitions by name. An embedded dialect is indexed when one of its ops is first looked up,
 * and a definition is compiled when it is first found. So a registry serves one thread. */
#ifndef CORE_DIALECT_REGISTRY_H
#define CORE_DIALECT_REGISTRY_H

#include "core/base/interner.h"
#include "core/dialect/definition.h"

/* What a value of a dialect's type is. */
enum type_class {
    TYPE_REFERENCE, /* it may refer to memory */
    TYPE_VALUE,
    TYPE_PINNED, /* a reference that no call can pass */
};

/* Entries by the names and globs of their headings. */
struct name_table {
    struct interner names, globs;
    struct interner indexed_dialects;
};

/* Set `context` and zero the rest. */
struct registry {
    struct context *context;
    struct name_table definitions;  /* the user's, and those of definitions/ */
    struct name_table effects;      /* those of effects/, which only analyses need */
    struct name_table equivalences; /* what does not change an op's meaning: equivalences/ */
    struct name_table constraints;  /* what an op demands of its types: constraints/ */
    struct interner gathered_constraints;
    struct interner type_classes; /* by glob */
    struct interner bare_names;
    text_vector lone_endings;
    text_vector loaded;        /* the user's files */
    uint64_t bare_name_filter; /* a bit for each, so that most words need no lookup */
};

/* Adds a user's definitions, which override earlier and embedded ones. All are compiled at once, so
 * that any fault fails here. `text` is borrowed, and followed by a zero byte. */
void registry_load(struct registry *registry, struct text text);

/* Makes one with the same definitions, for another thread. `model` may be in use meanwhile. */
void registry_copy(struct registry *copy, struct context *context, const struct registry *model);

/* Null if there is none. */
const struct definition *registry_find(struct registry *registry, struct text name);

/* What all the headings that cover the op say, together. It lives in `context`. */
const struct effects *registry_effects(struct registry *registry, struct context *context,
                                       struct text name);

/* Those of all the headings that cover the name, the best heading's first. */
const struct clause_list *registry_constraints(struct registry *registry, struct text name);

/* `name` is that of a dialect's type, without its '!'. */
enum type_class registry_type_class(struct registry *registry, struct text name);

/* Whether a word without a dialect is known to start an op wherever it stands. */
enum bare_name {
    BARE_UNKNOWN,
    BARE_AFTER_RESULTS, /* only after a result list: elsewhere it is a keyword */
    BARE_ANYWHERE,
};

enum bare_name registry_bare_name(struct registry *registry, struct text word);

/* Whether `name`, alone in braces, is taken for an op and not for a unit attribute. */
bool registry_ends_lone_op(const struct registry *registry, struct text name);

#endif
