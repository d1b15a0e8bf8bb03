/* The IR: operations, regions, blocks and values, laid over the source text.
 *
 * Each op remembers its text and where its references stand in it. A clone shares that text with
 * its original. All of it lives in the document's arena. These structures set the memory of a run,
 * so what few ops need stands in side tables. */
#ifndef CORE_IR_IR_H
#define CORE_IR_IR_H

#include "core/base/map.h"
#include "core/base/source.h"
#include "core/ir/names.h"
#include "core/syntax/aliases.h"

enum {
    MAX_VALUE_NUMBER = (1 << 24) - 1, /* of results or uses of an op, and arguments of a block */
    LONGEST_KEPT_USE = (1 << 6) - 1,
};

enum value_flag {
    VALUE_ARGUMENT = 1 << 0,
    VALUE_IN_HEADER = 1 << 1,   /* an argument named in its op's own syntax, not by a label */
    VALUE_NEW = 1 << 2,         /* cloned or moved: its name yields in a clash */
    VALUE_RENAMED = 1 << 3,     /* its name is not the one in the text */
    VALUE_NAME_CHOSEN = 1 << 4, /* by the user: a clash is an error */
    VALUE_GAINED_USES = 1 << 5,
    VALUE_ERASED = 1 << 6, /* it keeps its number until the commit, and is not printed */
    VALUE_ADDED = 1 << 7,  /* an argument whose place is a text of its own, `%name: type` */
};

/* Results stand before their op in memory, last first, so the number leads to the owner. */
struct value {
    struct use *first_use;
    value_name name;
    unsigned number : 24;
    unsigned flags : 8;
};

struct argument {
    struct value value;
    struct block *block;
    const char *place; /* of its '%' */
};

/* A place in an op's text that names a value. Uses follow their op in memory, in text order, which
 * in custom form need not be operand order: see core/dialect/record.h. */
struct use {
    struct value *value; /* null if dropped, or if the name proved to be no use */
    struct use *next;
    uint32_t offset; /* of its '%', from the op's start */
    unsigned index : 24;
    unsigned length : 6;       /* see use_text */
    unsigned names_value : 1;  /* as parsed; a name that proved to be no use does not */
    unsigned is_rewritten : 1; /* the text no longer names the value */
};

struct successor {
    struct block *block;
    const char *place;
};

struct block {
    struct region *parent;
    struct block *next;
    struct op *first, *last;
    struct argument *arguments;
    const char *label;     /* its '^', or null */
    uint32_t label_length; /* through its ':' */
    unsigned argument_count : 24;
    unsigned is_inserted : 1; /* its label does not stand in the region's text */
    unsigned is_erased : 1;
};

struct region {
    struct op *parent;
    struct region *next;
    struct block *first;
    const char *start, *end; /* with the braces */
};

/* How the text gives an op's symbol name. */
enum symbol_form {
    SYMBOL_NONE,
    SYMBOL_ATTRIBUTE, /* sym_name = "name" */
    SYMBOL_KEYWORD,   /* @name */
    SYMBOL_DOUBTFUL,  /* @name in an op without a definition, which could also be a reference */
    SYMBOL_INNER,     /* sym @name, which only a path through the enclosing symbol reaches */
};

/* A function's one region, checked but not kept: op_regions builds it from the text when asked.
 * No value flows into it or out of it. The function's clones share this. */
struct lazy_body {
    void (*build)(struct lazy_body *body, struct op *function);
    struct text text;         /* with the braces */
    struct region outline;    /* see op_region_outlines */
    const uint32_t *op_names; /* of the ops in it, each once */
    size_t op_name_count;
    bool has_symbols; /* then it is built by the parse, and cannot be built again */
};

/* Follows the uses of an op that has regions, successors or a symbol name. */
struct op_extra {
    struct region *regions; /* read it through op_regions */
    struct lazy_body *body; /* stays once it is built; null for most */
    struct successor *successors;
    struct symbol_use *first_symbol_use; /* of this symbol; see symbol_uses.h */
    uint32_t successor_count;
    uint32_t symbol; /* in the document's symbol names */
    uint32_t symbol_offset;
    enum symbol_form symbol_form;
};

enum op_flag {
    OP_GENERIC = 1 << 0,
    OP_HAS_EXTRA = 1 << 1,
    OP_HAS_EDITS = 1 << 2,
    OP_DIRTY = 1 << 3,         /* it or something in it no longer prints as its text */
    OP_INSERTED = 1 << 4,      /* it does not stand where its text does */
    OP_BEFORE_ANCHOR = 1 << 5, /* inserted before the op that follows, not after the one before */
    OP_ERASED = 1 << 6,        /* kept in its block so that the printer can leave its text out */
    OP_SHELL = 1 << 7,         /* its regions hold inserted ops alone, and none of their own text */
    OP_WITH_COMMENT = 1 << 8,  /* inserted or erased, it keeps the comment after it */
    OP_WITH_COMMENTS_ABOVE = 1 << 9, /* the comment lines above it are a part of it */
    OP_OWN_RECORD = 1 << 10, /* its record was decoded from its own text, and not a prototype's */
    OP_DISPLACED = 1 << 11,  /* a rewriter has created it, or put it away from its original */
    OP_PASSED = 1 << 12,     /* by the commit's walk over what has changed */
    OP_MAY_USE_SYMBOLS = 1 << 13, /* without it, the index of symbol uses has none in it */
    OP_SUBSTITUTED = 1 << 14,     /* a rewriter has applied a substitution to it */
    OP_LAZY = 1 << 15,            /* its body is not built yet */
};

struct op {
    struct block *parent;
    struct op *next, *previous;
    const char *start, *end; /* from the result names through the location */
    uint32_t name;           /* in the document's op names */
    uint32_t use_count;
    uint32_t result_count; /* 0 for a custom op that does not name its results */
    uint16_t flags;
    uint8_t name_offset, name_length; /* as it is written; see op_written_name */
    union {
        const struct record *record; /* null until it is asked for */
        struct op_edits *edits;      /* with OP_HAS_EDITS; it then holds that record */
    } annex;
};

enum trait {
    TRAIT_SYMBOL = 1 << 0,
    TRAIT_SYMBOL_TABLE = 1 << 1,
    TRAIT_ISOLATED = 1 << 2,
    TRAIT_GRAPH = 1 << 3,
    TRAIT_TERMINATOR = 1 << 4,
    TRAIT_SEGMENTS = 1 << 5,
    TRAIT_DECLARABLE = 1 << 6,
    TRAIT_PRIVATE_DECLARATION = 1 << 7,
    TRAIT_ANY_TYPES = 1 << 8,
    TRAIT_PAYLOAD = 1 << 9,
    TRAIT_OPTIONAL_OPERANDS = 1 << 10,
    TRAIT_CONSTANT = 1 << 11,
    TRAIT_FUNCTION = 1 << 12,
    TRAIT_ONE_RESULT = 1 << 13,
    TRAIT_CALL = 1 << 14,
    TRAIT_RETURN = 1 << 15,
    TRAIT_NAMES_OWN_FUNCTION = 1 << 16,
    TRAIT_SHADOWS_OPERANDS = 1 << 17, /* follows from the format */
    TRAIT_NEEDS_PARENT = 1 << 18,
    TRAIT_CLOSED = 1 << 19,
    TRAIT_EXTERNAL_TARGET = 1 << 20,
    TRAIT_SHARED_ARGUMENTS = 1 << 21,
    TRAIT_VERSIONED = 1 << 22,
    TRAIT_PINNED = 1 << 23,
};

/* What all ops of one name share. Without a definition there are no traits. */
struct op_name {
    struct text text;
    const struct definition *definition;
    unsigned traits;
    bool has_format;
    bool is_dotted; /* as a word, it means this op whatever the default dialect */
    struct text default_dialect;
    const struct effects *effects;     /* found on demand */
    const struct record *plain_record; /* the last that had no attribute with a say in these: */
    unsigned plain_traits;
    struct spelled_prototype *recent_prototypes[2];
    const char *latest; /* the parser's: where it last noted an op of this name */
};

/* An entry of a {-# ... #-} block: `section: { group: { key: value } }`. */
struct resource {
    struct text section, group, key;
    struct text text; /* from the key through the value */
};

/* One file, or one chunk of it. */
struct document {
    struct context *context;
    struct source *source;
    struct registry *registry;
    struct op *root; /* spans all the text; its one block holds the top-level ops */

    VECTOR(struct op_name) op_names;
    struct interner op_name_numbers;
    unsigned traits;      /* of all those names together */
    bool has_generic_ops; /* in its text */
    struct value_names value_names;
    struct interner symbol_names;
    VECTOR(struct op *) parsed_symbols; /* and the ops that might have been */
    text_vector symbol_strings;         /* the names in strings that are references, in order */
    struct aliases aliases;
    VECTOR(struct resource) resources, reproducer;
    text_vector doubtful_words; /* each could be an op, and was read as something else */

    /* Reads the same text into a new document. The parser sets it. */
    struct document *(*parse_again)(const struct document *document);
    struct document *as_parsed; /* see document_as_parsed */
    bool is_edited;

    struct record_source *compiler; /* the user's, or null */
    struct map prototypes;          /* by the hash of their spelling */
    struct map mid_block_names;     /* filled on demand */
    struct map attribute_indexes;   /* likewise */
    struct interner resource_keys;  /* likewise */
    struct interner type_classes;   /* likewise */
    struct interner warned;         /* the subjects of warnings that are given once */
    size_t missing_count;           /* of the references that got a warning */
    text_vector pieces;             /* scratch */
    struct decoder *decoder;        /* made on demand */
    struct inference *inference;    /* likewise */
    struct symbol_index *symbols;   /* likewise */
    struct writer_index *writers;   /* likewise */
};

#define FOR_EACH_REGION(name, op)                                                                  \
    for (struct region *name = op_regions(op); name; name = name->next)
/* For a pass that has nothing to do in a body that nothing has looked into. */
#define FOR_EACH_BUILT_REGION(name, op)                                                            \
    for (struct region *name = op_lazy_body(op) ? NULL : op_regions(op); name; name = name->next)
#define FOR_EACH_REGION_OUTLINE(name, op)                                                          \
    for (const struct region *name = op_region_outlines(op); name; name = name->next)
#define FOR_EACH_BLOCK(name, region)                                                               \
    for (struct block *name = (region)->first; name; name = name->next)

static inline struct value *op_result(const struct op *op, size_t number)
{
    return (struct value *)op - 1 - number;
}

static inline struct use *op_uses(const struct op *op)
{
    return (struct use *)(op + 1);
}

static inline struct text op_text(const struct op *op)
{
    return text_between(op->start, op->end);
}

/* Whether `text` stands in the op's text, and is no copy or default. */
static inline bool op_holds_text(const struct op *op, struct text text)
{
    return text_holds_place(op_text(op), text.start);
}

/* Null for most ops. */
static inline struct op_extra *op_extra(const struct op *op)
{
    return op->flags & OP_HAS_EXTRA ? (struct op_extra *)(op_uses(op) + op->use_count) : NULL;
}

/* Null once it is built. Only a pass that gains by leaving bodies alone need ask. */
static inline const struct lazy_body *op_lazy_body(const struct op *op)
{
    return op->flags & OP_LAZY ? op_extra(op)->body : NULL;
}

/* Builds a lazy body, which can fail only for want of memory. */
static inline struct region *op_regions(const struct op *op)
{
    if (!(op->flags & OP_HAS_EXTRA))
        return NULL;
    struct op_extra *extra = op_extra(op);
    if (op->flags & OP_LAZY)
        extra->body->build(extra->body, (struct op *)op);
    return extra->regions;
}

/* The regions, for their spans and the places of the arguments that the op's own syntax names, and
 * nothing else. It builds no body. */
static inline const struct region *op_region_outlines(const struct op *op)
{
    return op_lazy_body(op) ? &op_lazy_body(op)->outline : op_regions(op);
}

static inline bool op_has_regions(const struct op *op)
{
    return op_region_outlines(op) != NULL;
}

/* Of the entry block's arguments, those that its op's own syntax names: all or none. */
static inline size_t header_argument_count(const struct region *region)
{
    const struct block *entry = region->first;
    return entry && entry->argument_count && entry->arguments->value.flags & VALUE_IN_HEADER
               ? entry->argument_count
               : 0;
}

static inline size_t op_successor_count(const struct op *op)
{
    return op->flags & OP_HAS_EXTRA ? op_extra(op)->successor_count : 0;
}

static inline enum symbol_form op_symbol_form(const struct op *op)
{
    return op->flags & OP_HAS_EXTRA ? op_extra(op)->symbol_form : SYMBOL_NONE;
}

/* Whether references can name it, as a symbol or as an inner symbol. */
static inline bool op_has_symbol(const struct op *op)
{
    return op_symbol_form(op) != SYMBOL_NONE;
}

static inline bool op_is_symbol(const struct op *op)
{
    return op_has_symbol(op) && op_symbol_form(op) != SYMBOL_INNER;
}

/* Null for the root and for a detached op. */
static inline struct op *op_parent(const struct op *op)
{
    return op->parent ? op->parent->parent->parent : NULL;
}

static inline const struct op_name *op_name(const struct document *document, const struct op *op)
{
    return &document->op_names.items[op->name];
}

static inline bool op_has_trait(const struct document *document, const struct op *op,
                                unsigned trait)
{
    return (op_name(document, op)->traits & trait) != 0;
}

static inline bool op_is_symbol_table(const struct document *document, const struct op *op)
{
    return op_has_trait(document, op, TRAIT_SYMBOL_TABLE);
}

/* Whether a region without names of its own may see those that the op's syntax gave the first. */
static inline bool op_shares_arguments(const struct document *document, const struct op *op)
{
    return !op_name(document, op)->has_format || op_has_trait(document, op, TRAIT_SHARED_ARGUMENTS);
}

/* Whether definitions are known to come before their uses. A graph has a single block. */
static inline bool region_is_ordered(const struct document *document, const struct region *region)
{
    return region->first->next || (op_name(document, region->parent)->definition &&
                                   !op_has_trait(document, region->parent, TRAIT_GRAPH));
}

/* The decoded name; no text if the op is no symbol. */
static inline struct text op_symbol(const struct document *document, const struct op *op)
{
    return op_has_symbol(op) ? document->symbol_names.entries.items[op_extra(op)->symbol].text
                             : NO_TEXT;
}

static inline struct op *use_owner(const struct use *use)
{
    return (struct op *)(use - use->index) - 1;
}

static inline const char *use_place(const struct use *use)
{
    return use_owner(use)->start + use->offset;
}

/* Null for a result. */
static inline struct argument *value_as_argument(const struct value *value)
{
    return value->flags & VALUE_ARGUMENT ? (struct argument *)value : NULL;
}

/* Null for a block argument. */
static inline struct op *value_defining_op(const struct value *value)
{
    return value->flags & VALUE_ARGUMENT ? NULL : (struct op *)(value + 1 + value->number);
}

static inline struct block *value_block(const struct value *value)
{
    return value->flags & VALUE_ARGUMENT ? value_as_argument(value)->block
                                         : value_defining_op(value)->parent;
}

/* The defining op, or the op that holds an argument's block. */
static inline struct op *value_owner(const struct value *value)
{
    return value->flags & VALUE_ARGUMENT ? value_block(value)->parent->parent
                                         : value_defining_op(value);
}

#endif
