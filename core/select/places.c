/* Finds ops by line and column. */
#include "core/select/matcher.h"

/* Where a pasted position counts. */
enum {
    UNDECIDED,
    IN_INPUT,
    IN_LOCATIONS,
};

/* The number of ops that start before `place`. */
static size_t count_before(struct matcher *matcher, const char *place)
{
    struct op *root = matcher->document->root;
    if (!matcher->ops.count)
        for (struct op *op = root; (op = walk_next(op, root));)
            VECTOR_PUSH(matcher->context, &matcher->ops, op);
    size_t low = 0;
    for (size_t high = matcher->ops.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (matcher->ops.items[middle]->start < place)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* An op whose results stand on an earlier line starts on the line of its name too. */
static const struct op *first_on_line(struct matcher *matcher, struct text line)
{
    size_t index = count_before(matcher, line.start);
    for (size_t i = index ? index - 1 : 0; i <= index && i < matcher->ops.count; i++) {
        const struct op *op = matcher->ops.items[i];
        const char *place = i < index ? op_place(matcher->document, op) : op->start;
        if (place >= line.start && place < text_end(line))
            return op;
    }
    return NULL;
}

static const struct op *find_op(struct matcher *matcher, size_t line, size_t column)
{
    struct text text = source_line(matcher->document->source, line);
    if (!text.start || column > text.length)
        return NULL;
    if (!column)
        return first_on_line(matcher, text);
    const char *place = text.start + column - 1;
    size_t count = count_before(matcher, place + 1);
    const struct op *op = count ? matcher->ops.items[count - 1] : NULL;
    while (op && op->end <= place)
        op = op_parent(op);
    return op && op->parent ? op : NULL;
}

const struct op *op_at_place(struct matcher *matcher, const struct question *question)
{
    const struct op *root = matcher->document->root;
    const struct op *meant = map_get(&matcher->prepared, question);
    if (!meant) {
        meant = find_op(matcher, question->low, question->high);
        meant = meant ? meant : root;
        map_put(matcher->context, &matcher->prepared, question, (void *)meant);
    }
    return meant == root ? NULL : meant;
}

/* What follows the last dot of the file's own name; empty if it has none. */
static struct text extension_of(struct text path)
{
    const char *dot = text_find_last(path, '.');
    struct text extension = dot ? text_between(dot, text_end(path)) : TEXT("");
    return text_has(extension, '/') ? TEXT("") : extension;
}

/* A copy of the input may have had another name, but not that of a source in another language. */
static bool may_name_input(const struct document *document, struct text file)
{
    struct text extension = extension_of(file);
    return !extension.length || text_is(extension, ".mlir") ||
           text_equal(extension, extension_of(text_from(document->source->name)));
}

/* An input that has locations in that file but not this one is of another function, or of a later
 * pass, and its own lines are not meant. */
static bool means_locations(struct matcher *matcher, const struct question *question)
{
    struct document *document = matcher->document;
    matcher->has_met_file = false;
    for (struct op *op = document->root; (op = walk_next(op, document->root));)
        if (location_holds(matcher, question, op))
            return true;
    if (matcher->has_met_file || !may_name_input(document, question->text))
        return true;
    const struct op *op = op_at_place(matcher, question);
    if (op)
        warn_at(matcher->context, op_place(document, op),
                "no op has the location %.*s:%zu:%zu, so that position counts in this file",
                TEXT_SHOWN(question->text), question->low, question->high);
    return false;
}

bool is_at_place(struct matcher *matcher, const struct question *question, const struct op *op)
{
    if (question->text.start && !text_is(question->text, matcher->document->source->name)) {
        size_t *meaning = map_place_size(matcher->context, &matcher->pasted, question, 0);
        if (*meaning == UNDECIDED)
            *meaning = means_locations(matcher, question) ? IN_LOCATIONS : IN_INPUT;
        if (*meaning == IN_LOCATIONS)
            return location_holds(matcher, question, op);
    }
    return op == op_at_place(matcher, question);
}
