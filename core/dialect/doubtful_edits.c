/* Refuses an edit whose result depends on what the text leaves in doubt: where an op ends, and
 * which op defines a symbol. */
#include "core/dialect/conventions.h"

#include "core/ir/op_references.h"
#include "core/ir/symbol_table.h"
#include "core/syntax/quoting.h"

/* The index of the first doubtful word at or after `place`. */
static size_t first_doubt_from(const struct document *document, const char *place)
{
    size_t low = 0;
    for (size_t high = document->doubtful_words.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (document->doubtful_words.items[middle].start < place)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool has_doubt_between(const struct document *document, const char *start, const char *end)
{
    return first_doubt_from(document, start) != first_doubt_from(document, end);
}

/* One in braces goes wherever the op does, whatever it is. No text if there is no other. */
static struct text own_doubtful_word(const struct document *document, const struct op *op)
{
    if (!has_doubt_between(document, op->start, op->end))
        return NO_TEXT;
    struct lexer lexer;
    lexer_init(&lexer, document->context, op_text(op));
    for (size_t depth = 0; lexer.kind != TOKEN_END; lexer_next(&lexer)) {
        depth += (size_t)(lexer.kind == '{') - (size_t)(lexer.kind == '}');
        if (!depth && has_doubt_between(document, lexer.start, lexer.stop))
            return lexer_text(&lexer);
    }
    return NO_TEXT;
}

static bool edit_depends_on_extent(const struct op *op)
{
    return op->flags & (OP_INSERTED | OP_ERASED | OP_HAS_EDITS) ||
           (op->next && (op->next->flags & (OP_INSERTED | OP_BEFORE_ANCHOR)) == OP_INSERTED);
}

/* A definition that fits the whole text settles it, and so does the compiler. */
static void check_extent(struct document *document, const struct op *op)
{
    struct text word = edit_depends_on_extent(op) ? own_doubtful_word(document, op) : NO_TEXT;
    if (!word.start || op_record(document, op)->is_complete || document->compiler)
        return;
    fail_with_note(document->context, word.start, op_place(document, op), "that op starts here",
                   "cannot tell whether '%.*s' starts an op or continues the one before it; name "
                   "your compiler with --opt, describe the op with --ops FILE, or join the lines "
                   "if it continues",
                   TEXT_SHOWN(word));
}

/* The recursion is bounded like the printer's. */
static void check_extents_in(struct document *document, const struct op *parent)
{
    FOR_EACH_BUILT_REGION (region, parent) {
        FOR_EACH_BLOCK (block, region) {
            FOR_EACH_OP (op, block) {
                check_extent(document, op);
                if ((op->flags & (OP_DIRTY | OP_ERASED)) == OP_DIRTY)
                    check_extents_in(document, op);
            }
        }
    }
}

/* The first @name of an op without a definition, if it may as well be a reference. */
static struct text doubtful_name(struct document *document, const struct op *op)
{
    const struct op_extra *extra = op_extra(op);
    if (!extra || !extra->symbol_offset ||
        (op_has_symbol(op) && extra->symbol_form != SYMBOL_DOUBTFUL))
        return NO_TEXT;
    return document->symbol_names.entries.items[extra->symbol].text;
}

/* Whether the op that is taken for the name's definition, if any, shows that `erased` is none. The
 * parser may have picked the later of two like ops. */
static bool is_surely_definition(const struct document *document, const struct op *symbol,
                                 const struct op *erased)
{
    return symbol && op_symbol_form(symbol) != SYMBOL_DOUBTFUL &&
           (op_name(document, symbol)->definition || op_symbol_form(symbol) != SYMBOL_KEYWORD ||
            op_has_regions(symbol) || symbol->start <= erased->start ||
            symbol->parent != erased->parent);
}

/* A call names its callee. */
static bool may_have_defined(struct document *document, const struct op *erased, struct text name)
{
    return !is_surely_definition(document, symbol_lookup(document, erased, name), erased) &&
           !op_written_record(document, erased)->spelling->function_type.start;
}

/* By name, an erased op that may have defined it. Ops of one kind play one part, so a name
 * that such an op still has is left out. */
static struct interner erased_doubtful_names(struct document *document)
{
    struct interner names = {0};
    for (size_t i = 0; i < document->parsed_symbols.count; i++) {
        struct op *op = LISTED_OP(&document->parsed_symbols, i);
        struct text name = op->flags & OP_ERASED ? doubtful_name(document, op) : NO_TEXT;
        if (name.start && may_have_defined(document, op, name))
            intern_entry(document->context, &names, name)->data = op;
    }
    for (struct op *op = document->root; names.entries.count && op;
         op = walk_built(op, document->root)) {
        struct text name = doubtful_name(document, op);
        const struct op *erased =
            name.start ? interner_data(document->context, &names, name) : NULL;
        if (erased && erased->name == op->name)
            intern_entry(document->context, &names, name)->data = NULL;
    }
    return names;
}

static void check_mention(struct document *document, const struct interner *names,
                          const struct op *user, struct text token)
{
    struct text name = unquote(document->context, token);
    const struct op *erased = interner_data(document->context, names, name);
    if (erased && !is_surely_definition(document, symbol_lookup(document, user, name), erased))
        fail_with_note(document->context, op_place(document, erased), token.start,
                       "this may be a use",
                       "cannot erase '%.*s', which may define '@%.*s'; describe the op with --ops "
                       "FILE, or erase both",
                       TEXT_SHOWN(op_name(document, erased)->text), TEXT_SHOWN(name));
}

static void check_erased_names(struct document *document)
{
    struct interner names = erased_doubtful_names(document);
    reference_vector paths = {0};
    for (struct op *op = document->root;
         names.entries.count && (op = walk_next(op, document->root));) {
        if (op_symbol_form(op) == SYMBOL_DOUBTFUL || op_symbol_form(op) == SYMBOL_KEYWORD)
            check_mention(document, &names, op, op_symbol_token(document, op));
        op_references(document, op, &paths);
        for (size_t i = 0; i < paths.count; i++)
            if (paths.items[i].kind == REFERENCE_SYMBOL)
                check_mention(document, &names, op,
                              take_path_symbol(document->context, &paths.items[i].text));
    }
    VECTOR_RELEASE(document->context, &paths);
    interner_release(document->context, &names);
}

void check_doubtful_edits(struct document *document, const struct op *root)
{
    if (root == document->root && !(root->flags & OP_DIRTY))
        return;
    if (root == document->root)
        check_erased_names(document);
    if (document->doubtful_words.count) {
        if (root->parent)
            check_extent(document, root);
        check_extents_in(document, root);
    }
    if (document->compiler)
        document->compiler->check_structure(document->compiler);
}
