#include "core/pattern/copying.h"

bool instance_hides(const struct instance *instance, const struct value *value)
{
    for (size_t i = 0; instance->has_regions && i < instance->match.pattern->ops.count; i++)
        if (value_is_inside(value, matched_op(instance->match, i)))
            return true;
    return false;
}

void instance_write_value(struct instance *instance, struct value *value)
{
    if (instance_hides(instance, value)) {
        value_append(instance->fitter->document, &instance->text, value);
        return;
    }
    buffer_string(&instance->text, "%$");
    buffer_number(&instance->text, instance->operands.count);
    VECTOR_PUSH(instance->text.context, &instance->operands, value);
}

/* What the file adds for each region, as the root or the op around it shows. */
static struct text indentation_step(const struct instance *instance)
{
    struct source *source = instance->fitter->document->source;
    const struct region *region = op_regions(instance->root);
    const struct op *inner =
        region && region->first && region->first->first ? region->first->first : instance->root;
    struct text own = source_indentation(source, inner->start);
    struct text outer = source_indentation(source, op_parent(inner)->start);
    return own.length > outer.length ? text_after(own, outer.length) : TEXT("  ");
}

struct text instance_indentation(const struct instance *instance)
{
    return source_indentation(instance->fitter->document->source, instance->root->start);
}

void instance_start_line(struct instance *instance, size_t depth)
{
    struct text newline = instance->fitter->document->source->newline;
    buffer_append(&instance->text, instance->text.length ? newline : TEXT("\n"));
    buffer_append(&instance->text, instance_indentation(instance));
    for (size_t i = 0; i < depth; i++)
        buffer_append(&instance->text, indentation_step(instance));
}

/* The lines of copied text lose the indentation of the op that they come from, and get that of the
 * place where they go. A line with less, such as a check in the first column, stays as it is. */
struct shift {
    struct text from;
    size_t depth;
    bool is_outward; /* they leave their region, and so lose one more step */
};

static void copy_lines(struct instance *instance, struct text text, struct shift shift)
{
    const char *from = text.start;
    struct scanner scanner = scanner_of(instance->text.context, text);
    for (bool has_lines = text_has(text, '\n');
         has_lines && scanner_next(&scanner, LEXEME_LINE_END | LEXEME_BODY);) {
        struct text rest = text_between(scanner.at, scanner.end);
        if (scanner.kind == LEXEME_BODY || !text_starts_with(rest, shift.from) ||
            *rest.start == '\r' || *rest.start == '\n')
            continue;
        const char *end = scanner.text.start;
        buffer_append(&instance->text, text_between(from, end - (end > from && end[-1] == '\r')));
        instance_start_line(instance, shift.depth);
        rest = text_after(rest, shift.from.length);
        if (shift.is_outward && text_starts_with(rest, indentation_step(instance)))
            rest = text_after(rest, indentation_step(instance).length);
        from = rest.start;
    }
    buffer_append(&instance->text, text_between(from, text_end(text)));
}

void instance_write_literal(struct instance *instance, const struct term *term)
{
    copy_lines(instance, term->text, (struct shift){.depth = term->depth});
}

static int compare_uses(const void *a, const void *b)
{
    return ORDER_OF(use_place(*(const struct use *const *)a),
                    use_place(*(const struct use *const *)b));
}

/* Lists the ops that lie in the text, and the uses there of values from outside the match. */
static void find_contents(struct instance *instance, struct op *owner, struct text text)
{
    struct context *context = instance->text.context;
    instance->uses.count = 0;
    if (!text_holds_place(op_text(owner), text.start))
        return;
    FOR_EACH_NESTED_OP (op, owner) {
        if (op != owner && text_holds_place(text, op->start)) {
            VECTOR_PUSH(context, &instance->origins, op);
            instance->copies_ops = true;
        }
        for (const struct use *use = op_uses(op); use < op_uses(op) + op->use_count; use++)
            if (use->value && text_holds_place(text, use_place(use)) &&
                !instance_hides(instance, use->value))
                VECTOR_PUSH(context, &instance->uses, use);
    }
    VECTOR_SORT(&instance->uses, compare_uses);
}

static bool ends_in_comment(struct context *context, struct text text)
{
    struct scanner scanner = scanner_of(context, text);
    while (scanner_next(&scanner, LEXEME_COMMENT))
        if (scanner.at == scanner.end)
            return true;
    return false;
}

void instance_copy_text(struct instance *instance, const struct term *term,
                        const struct bound *bound)
{
    struct context *context = instance->text.context;
    struct text text = term->is_body && !term->starts_line ? bound->text : text_trim(bound->text);
    struct shift shift = {source_indentation(instance->fitter->document->source, bound->op->start),
                          term->depth - (term->is_body && term->depth),
                          term->is_body && !term->depth};
    if (term->starts_line && term->depth && *text.start == '^')
        instance->text.length -= indentation_step(instance).length;
    find_contents(instance, bound->op, text);
    const char *from = text.start;
    for (size_t i = 0; i < instance->uses.count; i++) {
        const struct use *use = instance->uses.items[i];
        copy_lines(instance, text_between(from, use_place(use)), shift);
        instance_write_value(instance, forwarded_value(instance->fitter, use->value));
        from = suffix_end(use_place(use));
        from = *from == '#' && byte_is(from[1], BYTE_DIGIT) ? suffix_end(from) : from;
    }
    copy_lines(instance, text_between(from, text_end(text)), shift);
    if (!term->starts_line && ends_in_comment(context, text))
        instance_start_line(instance, shift.depth);
}
