/* Follows positions, and answers questions about what they lead to. */
#include "core/base/glob.h"
#include "core/dialect/builders.h"
#include "core/ir/symbol_uses.h"
#include "core/ir/value.h"
#include "core/select/matcher.h"

enum {
    MANY_USES = 16 /* a longer use list has its count remembered */
};

/* The name of the next result group from `*number` on, in the scratch buffer. */
static struct text next_result_name(struct matcher *matcher, const struct op *op, size_t *number)
{
    while (*number && *number < op->result_count &&
           op_result(op, *number)->name == op_result(op, *number - 1)->name)
        ++*number;
    if (*number >= op->result_count || op_result(op, *number)->name == NO_NAME)
        return NO_TEXT;
    matcher->scratch.length = 0;
    names_append(&matcher->document->value_names, &matcher->scratch,
                 op_result(op, (*number)++)->name);
    return buffer_text(&matcher->scratch);
}

static struct value *group_named(struct matcher *matcher, const struct op *op, struct text pattern)
{
    size_t number = 0;
    for (struct text name; (name = next_result_name(matcher, op, &number)).start;)
        if (glob_matches(pattern, name))
            return op_result(op, number - 1);
    return NULL;
}

static struct located locate_result(struct matcher *matcher, const struct position *position,
                                    struct op *op)
{
    if (position->index == ALL_RESULTS)
        return (struct located){op, NULL, 0, op->result_count, true};
    struct value *value = NULL;
    if (position->key.start) {
        struct value *first = group_named(matcher, op, position->key);
        value = first ? value_in_group(first, position->index) : NULL;
    } else if (position->index < op->result_count) {
        value = op_result(op, position->index);
    }
    return value ? (struct located){op, value, value->number, 1, true} : (struct located){0};
}

/* The recursion is bounded by the selector's nesting. */
struct located locate(struct matcher *matcher, const struct position *position, struct op *root)
{
    if (!position->parent)
        return (struct located){.op = root, .exists = true};
    if (position->parent->kind == POSITION_BOUND) {
        const struct bound *bound = &matcher->fitter.bounds[position->parent->index];
        struct op *op = bound->op && bound->value ? value_defining_op(bound->value) : NULL;
        op = op && op != root && !map_get(&matcher->excluded, op) ? op : NULL;
        return (struct located){.op = op, .exists = op != NULL};
    }
    struct located parent = locate(matcher, position->parent, root);
    if (!parent.exists)
        return parent;
    if (position->kind == POSITION_RESULT)
        return locate_result(matcher, position, parent.op);
    if (position->kind == POSITION_OPERATION) {
        struct op *op = value_defining_op(parent.value);
        return (struct located){.op = op, .exists = op != NULL};
    }
    if (position->kind != POSITION_OPERAND)
        return parent;
    const struct record *record = op_record(matcher->document, parent.op);
    if (position->index >= record->operand_count)
        return (struct located){0};
    return (struct located){.value = op_operand(parent.op, record, position->index),
                            .exists = true};
}

struct text next_answer(struct matcher *matcher, const struct question *question, struct op *root,
                        size_t *cursor)
{
    const struct op *op = locate(matcher, question->position, root).op;
    if (op && question->kind == QUESTION_RESULT_NAME)
        return next_result_name(matcher, op, cursor);
    if (!op || (*cursor)++)
        return NO_TEXT;
    if (question->kind == QUESTION_NAME)
        return op_name(matcher->document, op)->text;
    if (question->kind == QUESTION_SYMBOL)
        return op_symbol(matcher->document, op);
    matcher->scratch.length = 0;
    buffer_number(&matcher->scratch, op_record(matcher->document, op)->operand_count);
    return buffer_text(&matcher->scratch);
}

static struct text key_of_op(struct matcher *matcher, const struct op *op)
{
    matcher->scratch.length = 0;
    buffer_number(&matcher->scratch, (size_t)(op->start - matcher->document->root->start));
    return buffer_text(&matcher->scratch);
}

struct text next_wanted_key(struct matcher *matcher, const struct question *question,
                            size_t *cursor)
{
    if (question->kind != QUESTION_AT)
        return next_wanted_text_key(matcher, question, cursor);
    const struct op *op = (*cursor)++ ? NULL : op_at_place(matcher, question);
    return op ? key_of_op(matcher, op) : NO_TEXT;
}

struct text next_key(struct matcher *matcher, const struct question *question, struct op *root,
                     size_t *cursor)
{
    struct located found = locate(matcher, question->position, root);
    if (found.exists && question->kind != QUESTION_AT)
        return next_text_key(matcher, question, found, cursor);
    return found.exists && !(*cursor)++ ? key_of_op(matcher, found.op) : NO_TEXT;
}

static bool has_answer(struct matcher *matcher, struct predicate predicate, struct op *root)
{
    size_t cursor = 0;
    for (struct text answer;
         (answer = next_answer(matcher, predicate.question, root, &cursor)).start;)
        if (text_equal(answer, predicate.answer))
            return true;
    return false;
}

/* A word such as `return` means the ops that a module or a function lets it stand for, and any op
 * that is written so. */
static bool has_bare_name(struct matcher *matcher, const struct op *op, struct text word)
{
    struct text name = op_name(matcher->document, op)->text;
    if (!text_ends_with(name, word))
        return false;
    struct text dialect = {name.start, name.length - word.length};
    return !dialect.length || is_standard_default_dialect(dialect) ||
           text_equal(op_written_name(matcher->document, op), word);
}

static bool has_symbol_like(struct matcher *matcher, const struct question *question,
                            const struct op *op)
{
    for (size_t i = 0; op && i < question->low; i++)
        op = op_parent(op);
    return op && op_has_symbol(op) &&
           pattern_matches(matcher, question->text, op_symbol(matcher->document, op));
}

static bool counts_symbol_uses(struct located results)
{
    return !results.value && op_has_symbol(results.op);
}

static bool has_use_count(struct matcher *matcher, const struct question *question,
                          struct located results)
{
    /* A much-used op may be asked about once for each of its users. */
    const void *key = results.value ? (const void *)results.value : (const void *)results.op;
    size_t count = map_get_size(&matcher->use_counts, key);
    if (count--)
        return count >= question->low && count <= question->high;
    count = results.value ? 0 : op_unnamed_use_count(matcher->document, results.op);
    for (size_t i = 0; i < results.result_count; i++)
        count +=
            value_use_count(matcher->document, op_result(results.op, results.first_result + i));
    if (counts_symbol_uses(results))
        FOR_EACH_SYMBOL_USE (use, matcher->document, results.op)
            count++;
    if (count > MANY_USES)
        map_put_size(matcher->context, &matcher->use_counts, key, count + 1);
    return count >= question->low && count <= question->high;
}

static bool has_user_in(struct matcher *matcher, const struct selector *selector,
                        struct located results)
{
    for (size_t i = 0; i < results.result_count; i++)
        FOR_EACH_USE (use, op_result(results.op, results.first_result + i))
            if (selector_member(matcher, selector, use_owner(use)))
                return true;
    if (counts_symbol_uses(results))
        FOR_EACH_SYMBOL_USE (use, matcher->document, results.op)
            if (selector_member(matcher, selector, use->user))
                return true;
    return false;
}

static bool is_in(struct matcher *matcher, const struct question *question, struct located found)
{
    if (question->position->kind == POSITION_OPERATION)
        return selector_member(matcher, question->selector, found.op) != NULL;
    if (question->position->kind == POSITION_OPERAND) {
        const struct op *op = value_defining_op(found.value);
        const struct match *match = op ? selector_member(matcher, question->selector, op) : NULL;
        return match && match_has_result(*match, found.value->number);
    }
    const void *key = found.value ? (const void *)found.value : (const void *)found.op;
    void *known = map_get_at(&matcher->used_by, key, question->id);
    if (!known) {
        known =
            has_user_in(matcher, question->selector, found) ? (void *)matcher : (void *)found.op;
        *map_place(matcher->context, &matcher->used_by, key, question->id) = known;
    }
    return known == matcher;
}

static bool is_argument(struct matcher *matcher, const struct question *question,
                        const struct value *value)
{
    return value_as_argument(value) &&
           (question->high == SIZE_MAX || value_number(matcher->document, value) == question->low);
}

bool predicate_holds(struct matcher *matcher, struct predicate predicate, struct op *root)
{
    const struct question *question = predicate.question;
    if (question_is_switch(question))
        return has_answer(matcher, predicate, root);
    struct located found = locate(matcher, question->position, root);
    if (!found.exists)
        return false;
    if (question->position->kind == POSITION_ATTRIBUTE)
        return attribute_holds(matcher, question, found.op);
    switch (question->kind) {
    case QUESTION_NAME_LIKE:
        return pattern_matches(matcher, question->text, op_name(matcher->document, found.op)->text);
    case QUESTION_BARE_NAME:
        return has_bare_name(matcher, found.op, question->text);
    case QUESTION_SYMBOL_LIKE:
        return has_symbol_like(matcher, question, found.op);
    case QUESTION_RESULT_NAME_LIKE:
        return group_named(matcher, found.op, question->text) != NULL;
    case QUESTION_AT:
        return is_at_place(matcher, question, found.op);
    case QUESTION_OPERAND_COUNT_AT_LEAST:
        return op_record(matcher->document, found.op)->operand_count >= question->low;
    case QUESTION_IS_ARGUMENT:
        return is_argument(matcher, question, found.value);
    case QUESTION_EQUAL_TO:
        return found.value == locate(matcher, question->other, root).value;
    case QUESTION_TEXT:
    case QUESTION_TEXT_LIKE:
        return type_holds(matcher, question, found);
    case QUESTION_LOCATION_LIKE:
        return location_holds(matcher, question, found.op);
    case QUESTION_USE_COUNT:
        return has_use_count(matcher, question, found);
    case QUESTION_IN:
        return is_in(matcher, question, found);
    case QUESTION_NOT_IN:
        return !selector_member(matcher, question->selector, found.op);
    case QUESTION_HAS:
        return selector_has_member_below(matcher, question->selector, found.op);
    default:
        return true; /* it exists */
    }
}
