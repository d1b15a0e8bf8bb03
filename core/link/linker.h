/* The linker's state. Internal to core/link/. Everything lives in its context.
 *
 * A member is an op that stands directly in a file's module, or in a symbol table within that.
 * Tables that several files have are merged, so a member that is one has members of its own. */
#ifndef CORE_LINK_LINKER_H
#define CORE_LINK_LINKER_H

#include "core/compare/classes.h"
#include "core/dialect/conventions.h"
#include "core/dialect/linkage.h"
#include "core/ir/edits.h"
#include "core/ir/op_references.h"

typedef VECTOR(struct member *) member_vector;

struct member {
    struct op *op;
    struct module *module;
    struct member *holder; /* null for the file's module, whose op may be the document's root */
    struct name *name;     /* null for an op that has no namesakes to meet */
    struct member *next_namesake;
    struct instance *instance; /* of a table */

    struct linked_symbol symbol; /* see member_linkage */
    bool has_linkage, has_targets, has_lookalike;
    bool is_needed, is_dropped; /* it is printed if it is needed and not dropped */
    member_vector targets;      /* see member_targets */
    uint32_t identity;          /* see identities.c */
    uint32_t visit;
    struct text new_name;
};

/* The members of one name in one table, in the order of the files. */
struct name {
    struct table *table;
    struct member *first, *last;
    uint32_t last_suffix;
    bool is_sought;   /* see needs.c */
    bool is_digested; /* see identities.c */
};

/* One file's part of a table. */
struct instance {
    struct table *table;
    member_vector members;
};

struct added_attribute {
    struct module *module;
    struct named_attribute entry;
};

/* A table of the result. */
struct table {
    struct interner names; /* until the members are resolved */
    member_vector instances;
    struct member *keeper;                     /* the instance whose own text is printed */
    VECTOR(struct added_attribute) attributes; /* that the keeper lacks */
};

/* One file. */
struct module {
    struct document *document;
    struct member *root;
    struct map members; /* by op */
    struct classifier *classifier;

    /* What its text must say otherwise: see relabeling.h. */
    VECTOR(const struct patch *) patches; /* in text order */
    struct map new_aliases, new_keys;     /* by alias and by resource */
    struct interner new_values;
    size_t first_distinct;
    bool has_values;      /* beside its symbols */
    bool meets_values;    /* some earlier file defines values beside its symbols */
    bool has_definitions; /* the aliases or resources that its members name matter */
};

struct linker {
    struct context *context;
    struct module *modules;
    size_t module_count;
    member_vector members; /* in the order of the files, each table before what it holds */
    VECTOR(struct name *) names;
    VECTOR(struct table *) tables;
    struct classes classes;
    reference_vector paths;             /* scratch */
    struct map digests;                 /* likewise */
    struct identity_search *identities; /* made on demand */
};

static inline bool member_is_printed(const struct member *member)
{
    return member->is_needed && !member->is_dropped;
}

static inline const char *member_place(const struct member *member)
{
    return op_place(member->module->document, member->op);
}

static inline bool is_terminator(const struct member *member)
{
    return !member->op->next && member->holder->op->parent &&
           op_is_terminator(member->module->document, member->op);
}

#define FOR_EACH_NAMESAKE(each, name)                                                              \
    for (struct member *each = (name)->first; each; each = each->next_namesake)

/* members.c */
void collect_members(struct linker *linker);
struct linked_symbol member_linkage(struct member *member);

/* The members that it refers to. A name that its file lacks gives some member of another file. */
const member_vector *member_targets(struct linker *linker, struct member *member);

/* needs.c: sets `is_needed` for what the first file reaches */
void find_needed(struct linker *linker);

/* identities.c: the same number for two members only if one can stand for the other */
uint32_t member_identity(struct linker *linker, struct member *member);

/* Whether it is private and no other can stand for it, whatever it refers to. */
bool member_is_unique(struct linker *linker, struct member *member);

/* resolution.c: sets `is_dropped` and `new_name`, or fails */
void resolve_members(struct linker *linker);

/* headers.c: sets `keeper` and `attributes`, or fails */
void merge_headers(struct linker *linker, struct table *table);

/* The words of a table's custom form, but for its name and its attributes. */
uint32_t class_of_header(struct module *module, const struct op *table);

#endif
