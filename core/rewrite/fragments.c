/* Creates ops from text. */
#include "core/ir/prototypes.h"
#include "core/parse/parse.h"
#include "core/rewrite/internal.h"
#include "core/syntax/quoting.h"
#include "core/syntax/scanner.h"

/* MLIR leaves the default dialect out of a name that has no other dot. */
static struct text without_dialect(struct text text, struct text dialect)
{
    if (!dialect.length || text_is(dialect, "builtin") || !text_starts_with(text, dialect) ||
        text.start[dialect.length] != '.')
        return text;
    struct text rest = text_after(text, dialect.length + 1);
    return text_has(text_between(rest.start, bytes_skip(rest.start, BYTE_IDENTIFIER)), '.') ? text
                                                                                            : rest;
}

/* Its lines are ended and indented like those of the op that they will stand by. A line end inside
 * angle brackets belongs to a type or an attribute, whose spelling stays. */
static void append_lines(struct source *source, struct buffer *out, struct text text,
                         const struct op *neighbour)
{
    struct scanner scanner = scanner_of(out->context, text);
    const char *from = text.start;
    unsigned wanted = LEXEME_LINE_END | LEXEME_MARK | LEXEME_BODY;
    for (size_t depth = 0, has_lines = text_has(text, '\n');
         has_lines && scanner_next(&scanner, wanted);) {
        depth += text_is(scanner.text, "<") && *scanner.at != '=';
        depth -= text_is(scanner.text, ">") && *scanner.at != '=' && depth;
        if (scanner.kind != LEXEME_LINE_END || depth)
            continue;
        while (neighbour && !source_holds(source, neighbour->start))
            neighbour = neighbour->next ? neighbour->next : op_parent(neighbour);
        const char *end = scanner.at - 1;
        buffer_append(out, text_between(from, end - (end > from && end[-1] == '\r')));
        buffer_append(out, source->newline);
        buffer_append(out, neighbour ? source_indentation(source, neighbour->start) : NO_TEXT);
        from = scanner.at;
    }
    buffer_append(out, text_between(from, text_end(text)));
}

/* This spares the commonest op an edit. Its name might be one that its text has for another value.
 */
static bool is_named_in_text(const struct fragment *fragment)
{
    return fragment->result_count == 1 && fragment->result_names &&
           !(*fragment->result_names & NAME_INTERNED) && !text_has(fragment->text, '{');
}

/* The parser reads ahead, and the ops keep their text. */
static struct text whole_text(struct document *document, struct fragment fragment,
                              struct text dialect, const struct op *neighbour)
{
    struct buffer out = {.context = document->context};
    bool is_laid_out = *fragment.text.start == '\n';
    buffer_append(&out, is_laid_out ? fragment.text : TEXT("\n"));
    if (is_named_in_text(&fragment)) {
        buffer_byte(&out, '%');
        names_append(&document->value_names, &out, *fragment.result_names);
    } else if (fragment.result_count) {
        buffer_string(&out, "%$:");
        buffer_number(&out, fragment.result_count);
    }
    buffer_string(&out, fragment.result_count ? " = " : "");
    if (!is_laid_out)
        append_lines(document->source, &out, without_dialect(fragment.text, dialect), neighbour);
    size_t length = out.length;
    memset(buffer_extend(&out, SOURCE_PADDING), 0, SOURCE_PADDING);
    return (struct text){buffer_finish(&out).start, length};
}

static void empty_regions(struct rewriter *rewriter, struct op *op)
{
    FOR_EACH_REGION (region, op) {
        op->flags |= OP_SHELL | OP_DIRTY;
        FOR_EACH_BLOCK (block, region) {
            block->first = block->last = NULL;
            for (size_t i = 0; i < block->argument_count; i++) {
                block->arguments[i].value.name = NO_NAME;
                VECTOR_PUSH(rewriter->context, &rewriter->log.new_arguments,
                            &block->arguments[i].value);
            }
        }
    }
}

static void name_results(struct document *document, struct op *op, const value_name *names)
{
    op_edit(document, op)->has_new_results = true;
    value_name fresh = names ? NO_NAME : names_fresh(&document->value_names, NO_NAME);
    for (size_t i = 0; i < op->result_count; i++)
        op_result(op, i)->name = names ? names[i] : fresh;
}

/* The text spells a free value by the fragment's name for it. */
static void respell_free_values(struct rewriter *rewriter, struct text text, const struct op *op)
{
    for (struct use *use = op_uses(op); use < op_uses(op) + op->use_count; use++) {
        if (use->value && !text_holds_place(text, value_origin(use->value))) {
            if (value_defining_op(use->value))
                name_unnamed_results(rewriter, value_defining_op(use->value));
            use_mark_rewritten(use);
            use->value->flags |= VALUE_GAINED_USES;
        }
    }
}

/* `is_last` tells whether the fragment's names are for this op. */
static void adopt(struct rewriter *rewriter, const struct fragment *fragment, struct op *root,
                  bool is_last)
{
    struct document *document = rewriter->document;
    if (fragment->is_shell)
        empty_regions(rewriter, root);
    if (fragment->result_count && is_last && !is_named_in_text(fragment))
        name_results(document, root, fragment->result_names);
    mark_values_new(root);
    log_displaced(rewriter, root);
    FOR_EACH_NESTED_OP (op, root) {
        respell_free_values(rewriter, fragment->text, op);
        if (op_has_symbol(op)) {
            struct name_pattern own = {TEXT("{name}"), op_symbol(document, op), 0, false};
            bool is_chosen = is_last && op == root && fragment->symbol.text.start;
            name_new_symbol(rewriter, op, is_chosen ? fragment->symbol : own);
        }
        if (symbol_uses_are_built(document))
            symbol_uses_add(document, op);
        if (fragment->is_generic)
            use_generic_form(rewriter, op, "print the generic form");
    }
}

/* The model's text from its name on, with the names of other values, which become the op's uses. */
static void append_like(struct document *document, struct buffer *out,
                        const struct fragment *fragment, struct op *op)
{
    const struct op *model = *fragment->model;
    struct value *const *operands = fragment->operands;
    const char *from = op_place(document, model);
    if (fragment->callee.start) {
        struct text symbol = op_leading_symbol(document, model);
        buffer_append(out, text_between(from, symbol.start));
        append_symbol(out, fragment->callee);
        from = text_end(symbol);
    }
    for (size_t i = 0; i < op->use_count; i++) {
        struct text written = use_text(document, &op_uses(model)[i]);
        buffer_append(out, text_between(from, written.start));
        size_t offset = out->length;
        value_append(document, out, operands[i]);
        op_uses(op)[i] =
            (struct use){.offset = (uint32_t)offset,
                         .index = op_uses(model)[i].index,
                         .length = kept_use_length(out->length - offset) & LONGEST_KEPT_USE,
                         .names_value = true};
        use_join_list(&op_uses(op)[i], operands[i]);
        from = text_end(written);
    }
    buffer_append(out, text_between(from, model->end));
}

/* It has the place and the names of an op that goes, so the commit has nothing to check. */
static struct op *create_like(struct rewriter *rewriter, const struct fragment *fragment,
                              struct op *old)
{
    struct document *document = rewriter->document;
    const struct op *model = *fragment->model;
    struct op *op = op_create(rewriter->context, old->result_count, model->use_count, false);
    op->name = model->name;
    op->flags = model->flags & OP_GENERIC;
    for (size_t i = 0; i < op->result_count; i++)
        op_result(op, i)->name = op_result(old, i)->name;

    struct buffer *out = &rewriter->log.text;
    struct text location = fragment->keeps_ends ? op_written_location(document, old) : NO_TEXT;
    *out = (struct buffer){rewriter->context, out->bytes, 0, out->capacity};
    if (fragment->keeps_ends)
        buffer_append(out, text_between(old->start, op_place(document, old)));
    else
        op_append_results(document, out, op);
    size_t name_offset = out->length;
    append_like(document, out, fragment, op);
    if (location.length) {
        buffer_byte(out, ' ');
        buffer_append(out, location);
    }
    char *text = arena_allocate(rewriter->context, out->length + SOURCE_PADDING);
    memset(text + out->length, 0, SOURCE_PADDING);
    op_set_text(op, (struct text){memcpy(text, out->bytes, out->length), out->length},
                (struct text){text + name_offset, op_written_name(document, model).length});
    place_op(rewriter, op, point_before(old));
    if (symbol_uses_are_built(document))
        symbol_uses_add(document, op);
    return op;
}

NO_INLINE static struct op *create_by_parsing(struct rewriter *rewriter, struct fragment fragment,
                                              struct insertion_point point)
{
    struct document *document = rewriter->document;
    const struct op *owner = default_dialect_owner(rewriter, point_block(point)->parent->parent);
    struct text dialect = op_name(document, owner)->default_dialect;
    fragment.text = whole_text(document, fragment, dialect, point_op(point));
    symbol_index(document);
    size_t doubt_count = document->doubtful_words.count; /* they are in the order of the source */
    struct op *op =
        parse_fragment(document, fragment.text, dialect, fragment.operands, fragment.operand_count);
    document->doubtful_words.count = doubt_count;
    if (fragment.model) {
        drop_references(document, op);
        *fragment.model = op;
        return create_like(rewriter, &fragment, point_op(point));
    }
    for (struct op *next;;
         point = point.side == POINT_BEFORE ? point : point_after(op), op = next) {
        next = op->next;
        if (fragment.is_shell) /* while the op is as its text has it */
            op_written_record(document, op);
        place_op(rewriter, op, point);
        adopt(rewriter, &fragment, op, !next);
        if (!next)
            return op;
    }
}

struct op *rewriter_create(struct rewriter *rewriter, const struct fragment *fragment,
                           struct insertion_point point)
{
    return fragment->model && *fragment->model ? create_like(rewriter, fragment, point_op(point))
                                               : create_by_parsing(rewriter, *fragment, point);
}
