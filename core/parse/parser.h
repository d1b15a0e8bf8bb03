/* The parser's state. Internal to core/parse/. */
#ifndef CORE_PARSE_PARSER_H
#define CORE_PARSE_PARSER_H

#include "core/dialect/conventions.h"
#include "core/dialect/registry.h"
#include "core/ir/operation.h"
#include "core/ir/references.h"
#include "core/syntax/grammar.h"

enum mention_role {
    MENTION_USE,
    MENTION_CANDIDATE,  /* not in scope: an argument of the next region, or a forward use */
    MENTION_PATTERN,    /* likewise, and written like a definition */
    MENTION_DEFINITION, /* certainly no use */
};

/* A value's name in the text of the op being read. */
struct mention {
    const char *place;
    struct value *value; /* what it refers to, or the argument that a candidate has become */
    value_name name;
    uint32_t number; /* after '#'; for a result name, the size of its group */
    enum mention_role role;
    unsigned length; /* as a use keeps it */
};

/* An op being read. Its mentions and successors are on the parser's stacks. */
struct draft {
    const char *start, *name_place;
    const struct definition *definition;
    size_t first_result, first_mention, first_successor;
    size_t first_header_mention; /* those before it belong to earlier regions */
    uint32_t name, result_count;
    uint16_t flags;

    size_t region_count;
    struct region *first_region, *last_region;
    struct block *header_block; /* the latest that took arguments from the op's own syntax */
    struct body *body;          /* in place of a region that was skipped */

    struct text symbol;
    enum symbol_form symbol_form;
    enum symbol_evidence evidence;
    bool has_signature;
};

/* A region being read. */
struct scope {
    const struct draft *owner; /* null at the top level */
    struct region *region;
    struct block *block;
    size_t first_binding, first_branch;
    const char *opaque_start; /* of the innermost region whose op may allow shadowing */
    struct text default_dialect;
    const struct definition *dialect_owner; /* the custom op that decides it; null if unknown */
    size_t ops_until_stretches;
    bool may_hold_symbols;
    bool shadows_operands;
};

/* The op that a word has named under a default dialect. */
struct recent_word {
    struct text word;
    const char *dialect;
    uint32_t name;
};

struct parser {
    struct alias_observer observer;
    struct context *context;
    struct context *arena; /* of ops, blocks and regions; mostly the same */
    struct document *document;
    struct lexer lexer;
    struct scope *scope;
    size_t depth;
    bool avoids_shortcuts;

    VECTOR(struct mention) mentions;
    VECTOR(struct successor) successors;
    VECTOR(char) brackets;
    attribute_vector attributes;
    text_vector types;
    struct buffer name;
    struct recent_word recent_words[2]; /* the bare names of ops, such as `return` and `call` */

    VECTOR(value_name) bindings;
    VECTOR(struct shadowed_value) shadowed;
    struct map forward_uses; /* by name, newest first */
    size_t open_forward_uses;
    VECTOR(struct forward_use *) all_forward_uses;
    VECTOR(struct branch) branches;
    struct interner labels;
    text_vector forward_aliases;
    op_vector weak_symbols;

    struct bodies *bodies;          /* in the first pass of a lazy parse, or else null */
    const char *body_start;         /* while a function is read apart, or else null */
    VECTOR(uint32_t) body_op_names; /* for each such function its own name, then those in it */

    /* See stretches.c, which sets these. A block tries stretches after so many ops, or never for 0.
     */
    size_t ops_until_stretches;
    void (*read_stretches)(struct parser *parser);
    const char *stretch_limit; /* null once they have failed */
    bool has_stand_ins;        /* it reads a stretch, and knows the values outside by name alone */
};

static inline bool draft_has_format(const struct draft *draft)
{
    return draft->definition && draft->definition->format;
}

static inline bool draft_has_trait(const struct draft *draft, unsigned trait)
{
    return draft->definition && draft->definition->traits & trait;
}

static inline bool format_has_keyword(const struct draft *draft, struct text word)
{
    for (size_t i = 0; draft->definition && i < draft->definition->keywords.count; i++)
        if (text_equal(draft->definition->keywords.items[i], word))
            return true;
    return false;
}

/* Whether what the text seems to say is what it says. */
static inline bool draft_is_certain(const struct draft *draft)
{
    return draft->flags & OP_GENERIC || draft_has_format(draft);
}

/* Words are short, and a call to memchr would cost more than this loop. */
static inline bool word_is_dotted(struct text word)
{
    size_t i = 1;
    while (i < word.length && word.start[i] != '.')
        i++;
    return i < word.length;
}

/* After one of these an op goes on, at least to the end of its line. */
static inline bool continues(int kind)
{
    static const bool kinds[TOKEN_KIND_LIMIT] = {
        [','] = true,
        ['='] = true,
        [':'] = true,
        ['+'] = true,
        ['*'] = true,
        ['-'] = true,
        [TOKEN_ARROW] = true,
        [TOKEN_DOUBLE_ARROW] = true,
        [TOKEN_DOUBLE_COLON] = true,
    };
    return kinds[kind];
}

/* regions.c. The first makes `scope` the parser's, and passes the region's '{'. */
void open_region(struct parser *parser, struct draft *draft, struct scope *scope);
void close_region(struct parser *parser, struct scope *outer);
void parse_label(struct parser *parser, struct draft *draft);
struct block *append_block(struct parser *parser, size_t argument_count);

/* Reads the name whose '%' is at `place`, and returns its end. */
ALWAYS_INLINE const char *push_defined_name(struct parser *parser, const char *place)
{
    value_name name;
    const char *end = names_read(&parser->document->value_names, place + 1, &name);
    VECTOR_PUSH(parser->context, &parser->mentions,
                (struct mention){place, NULL, name, 1, MENTION_DEFINITION, 0});
    return end;
}

/* operation.c */
void parse_op(struct parser *parser);

/* Reads the op that comes next in the block, or many, or now and then none. */
static inline void parse_ops(struct parser *parser)
{
    if (--parser->scope->ops_until_stretches)
        parse_op(parser);
    else
        parser->read_stretches(parser);
}

/* Lists the name among those in the body that is read apart, if there is one. */
static inline void note_op_name(struct parser *parser, uint32_t number, const char *place)
{
    struct op_name *name = &parser->document->op_names.items[number];
    if (parser->body_start && name->latest < parser->body_start) {
        VECTOR_PUSH(parser->context, &parser->body_op_names, number);
        name->latest = place;
    }
}

/* op_names.c. The first returns the end of the name. */
const char *parse_op_name(struct parser *parser, struct draft *draft);
uint32_t intern_op_name(struct document *document, struct text text);
struct text with_default_dialect(struct parser *parser, struct text word); /* until the next call */

/* mentions.c. A mention is valid until the next is pushed. */
struct mention *parse_defined_name(struct parser *parser, const char *what);
struct mention *parse_mention(struct parser *parser);
void parse_successor(struct parser *parser);

/* generic.c: what stands before and after the regions. Each starts at `at`; the lexer may lag. */
const char *parse_generic_head(struct parser *parser, struct draft *draft, const char *at);
void parse_generic_tail(struct parser *parser, struct draft *draft, const char *at);

/* boundaries.c: the guesses that custom form needs. `previous` is the kind of the last token. */
bool at_next_item(struct parser *parser, const struct draft *draft, int previous);
bool at_region(struct parser *parser, const struct draft *draft, int previous, bool is_nested);

/* scope.c. The first is for scope_define, where the name is bound already or may be awaited. */
void scope_define_carefully(struct parser *parser, struct value *value, const char *place);

ALWAYS_INLINE void scope_define(struct parser *parser, struct value *value, const char *place)
{
    void **binding = names_binding(&parser->document->value_names, value->name);
    if (*binding || parser->open_forward_uses) {
        scope_define_carefully(parser, value, place);
        return;
    }
    *binding = value;
    VECTOR_PUSH(parser->context, &parser->bindings, value->name);
}

void scope_rebind(struct parser *parser, struct value *value);
void scope_add_forward_use(struct parser *parser, struct use *use, const struct mention *mention,
                           bool is_certain);
void scope_add_branch(struct parser *parser, struct successor *successor, bool is_certain);
void scope_close(struct parser *parser);
void scope_settle_forward_uses(struct parser *parser);
void scope_finish(struct parser *parser);
_Noreturn void fail_no_such_result(struct parser *parser, const char *place);

/* shadowing.c: before and after the region whose entry block has an argument for each operand. */
void shadowing_open(struct parser *parser, const struct draft *draft, struct block *block);
void shadowing_close(struct parser *parser, const struct draft *draft, struct block *block);

/* body_skipping.c. The first stands at a region, and says whether it has passed over it. */
bool skip_body(struct parser *parser, struct draft *draft);
void attach_body(struct parser *parser, const struct draft *draft, struct op *op);
void check_no_value_around_bodies(struct parser *parser);
_Noreturn void fail_lazy_parse(struct parser *parser);

/* The first '}' that starts a line after `width` blanks; null if there is none. */
const char *find_closing_line(const char *at, const char *end, size_t width);

/* symbols.c */
void note_symbol_attribute(struct parser *parser, struct draft *draft, struct text value);
void note_inner_symbol(struct draft *draft, struct text name); /* which may be no text */
void attach_symbol(struct parser *parser, const struct draft *draft, struct op *op);

/* top_level.c */
void parse_alias_definition(struct parser *parser);
void parse_metadata(struct parser *parser);
void observe_alias(struct alias_observer *observer, struct text alias, bool is_whole_location);
void check_forward_aliases(struct parser *parser);

static inline struct parser parser_for(struct document *document, struct context *context)
{
    return (struct parser){{observe_alias},
                           context,
                           context,
                           document,
                           .name.context = context,
                           .avoids_shortcuts = context->host->avoids_shortcuts};
}

#endif
