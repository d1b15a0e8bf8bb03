/* Prints a program for people: its positions, its predicate tree, and what follows the walk. */
#include "core/select/program.h"

static void append_id(struct buffer *out, const char *prefix, size_t id)
{
    buffer_string(out, prefix);
    buffer_number(out, id);
}

static void describe_position(const struct position *position, struct buffer *out)
{
    static const char *const kinds[] = {"operation", "operand", "attribute", "result",
                                        "type",      "users",   "value %"};
    append_id(out, "  p", position->id);
    buffer_string(out, ": ");
    buffer_string(out, kinds[position->kind]);
    if (position->key.start) {
        buffer_string(out, position->kind == POSITION_RESULT ? " %" : " ");
        buffer_append(out, position->key);
    }
    if (position->kind == POSITION_RESULT && position->index == ALL_RESULTS)
        buffer_string(out, " (all)");
    else if (position->kind == POSITION_RESULT || position->kind == POSITION_OPERAND)
        append_id(out, position->key.start ? "#" : " ", position->index);
    if (position->kind == POSITION_BOUND)
        buffer_number(out, position->index);
    else if (position->parent)
        append_id(out, ", parent p", position->parent->id);
    append_id(out, ", depth ", position->depth);
    if (position_is_root(position))
        buffer_string(out, ", root");
    else if (position_is_operand_defining_op(position))
        buffer_string(out, ", defining op");
    buffer_byte(out, '\n');
}

static void describe_selector(const struct selector *selector, struct buffer *out)
{
    for (size_t i = 0; i < selector->paths.count; i++)
        append_id(out, i ? " or step " : "step ", selector->paths.items[i]->id + 1);
}

static void describe_range(const struct question *question, struct buffer *out)
{
    buffer_number(out, question->low);
    if (question->high != question->low)
        buffer_string(out, "..");
    if (question->high != question->low && question->high != SIZE_MAX)
        buffer_number(out, question->high);
}

static void describe_question(const struct question *question, struct buffer *out)
{
    static const char *const phrases[] = {
        [QUESTION_NAME] = " name",
        [QUESTION_SYMBOL] = " symbol",
        [QUESTION_RESULT_NAME] = " result name",
        [QUESTION_OPERAND_COUNT] = " operand count",
        [QUESTION_IS_NOT_NULL] = " is not null",
        [QUESTION_NAME_LIKE] = " name is like ",
        [QUESTION_BARE_NAME] = " name without its dialect is ",
        [QUESTION_SYMBOL_LIKE] = " symbol is like ",
        [QUESTION_RESULT_NAME_LIKE] = " result name is like ",
        [QUESTION_AT] = " is at ",
        [QUESTION_OPERAND_COUNT_AT_LEAST] = " operand count is at least ",
        [QUESTION_IS_ARGUMENT] = " is block argument ",
        [QUESTION_EQUAL_TO] = " equals ",
        [QUESTION_TEXT] = " is ",
        [QUESTION_TEXT_LIKE] = " is like ",
        [QUESTION_LOCATION_LIKE] = " location is like ",
        [QUESTION_USE_COUNT] = " count is ",
        [QUESTION_FITS] = " fits ",
        [QUESTION_IN] = " is in ",
        [QUESTION_NOT_IN] = " is not in ",
        [QUESTION_HAS] = " has a descendant in ",
    };
    enum question_kind kind = question->kind;
    append_id(out, "p", question->position->id);
    if (kind == QUESTION_SYMBOL_LIKE && question->low)
        append_id(out, " ancestor ", question->low);
    buffer_string(out, phrases[kind]);
    buffer_append(out, question->text);
    if (kind == QUESTION_AT && question->text.start)
        buffer_byte(out, ':');
    if (kind == QUESTION_AT || kind == QUESTION_OPERAND_COUNT_AT_LEAST)
        buffer_number(out, question->low);
    if (kind == QUESTION_AT && question->high)
        append_id(out, ":", question->high);
    if (kind == QUESTION_IS_ARGUMENT || kind == QUESTION_USE_COUNT)
        describe_range(question, out);
    if (question->other)
        append_id(out, "p", question->other->id);
    if (question->selector)
        describe_selector(question->selector, out);
}

struct line {
    const struct node *node;
    struct text label; /* of the case that leads to the node's chain, if it is the first */
    size_t depth;
};

/* A tree is as deep as its longest pattern, so it is printed without recursion. */
static void describe_tree(const struct program *program, struct buffer *out)
{
    VECTOR(struct line) pending = {0};
    VECTOR_PUSH(out->context, &pending, (struct line){program->tree->next, NO_TEXT, 1});
    while (pending.count) {
        struct line line = VECTOR_POP(&pending);
        const struct node *node = line.node;
        if (!node)
            continue;
        size_t margin = 2 * (line.depth < MAX_SELECTOR_NESTING ? line.depth : MAX_SELECTOR_NESTING);
        memset(buffer_extend(out, margin), ' ', margin);
        VECTOR_PUSH(out->context, &pending,
                    (struct line){node->next, NO_TEXT, line.depth + !!line.label.start});
        if (line.label.start) {
            buffer_string(out, "case ");
            buffer_append(out, line.label);
        } else if (node->accepts) {
            append_id(out, "match step ", node->accepts->id + 1);
        } else {
            buffer_string(out, node->child ? "if " : "switch ");
            describe_question(node->question, out);
        }
        buffer_byte(out, '\n');
        if (node->child)
            VECTOR_PUSH(out->context, &pending,
                        (struct line){node->child->next, NO_TEXT, line.depth + 1});
        for (size_t i = node->child ? 0 : node->cases.entries.count; i--;) {
            const struct interned *branch = &node->cases.entries.items[i];
            VECTOR_PUSH(out->context, &pending,
                        (struct line){branch->data, branch->text, line.depth + 1});
        }
    }
    VECTOR_RELEASE(out->context, &pending);
}

static void describe_stage(const struct stage *stage, struct buffer *out)
{
    if (stage->kind == STAGE_FILTER) {
        buffer_string(out, ", keep if ");
        describe_question(stage->predicate.question, out);
    } else if (stage->kind == STAGE_NTH) {
        append_id(out, stage->counts_from_end ? ", keep number -" : ", keep number ",
                  stage->number);
    } else if (stage->kind == STAGE_MATCHED) {
        buffer_string(out, ", add the other ops of each");
    } else if (stage->kind == STAGE_PICK) {
        append_id(out, ", pick the defining op of p", stage->picked->id);
    } else if (stage->kind == STAGE_PARENT) {
        buffer_string(out, ", take the parents");
    } else if (stage->kind == STAGE_TOP) {
        buffer_string(out, ", take the outermost ops in their functions");
    } else {
        buffer_string(out, stage->kind == STAGE_DEFS ? ", add the backward slice"
                                                     : ", add the forward slice");
        buffer_string(out, stage->follows_memory ? " through memory" : "");
        if (stage->number != SIZE_MAX)
            append_id(out, " to depth ", stage->number);
        if (stage->until) {
            buffer_string(out, " until ");
            describe_selector(stage->until, out);
        }
    }
}

static void describe_step(const struct step *step, struct buffer *out)
{
    append_id(out, "  step ", step->id + 1);
    buffer_string(out, ": its matches");
    if (step->previous)
        append_id(out, step->is_child ? " directly inside step " : " inside step ",
                  step->previous->id + 1);
    else if (step->is_child)
        buffer_string(out, " at the top level");
    for (size_t i = 0; i < step->waiting.count; i++)
        describe_stage(&(struct stage){STAGE_FILTER, .predicate = step->waiting.items[i]}, out);
    for (size_t i = 0; i < step->stages.count; i++)
        describe_stage(&step->stages.items[i], out);
    buffer_byte(out, '\n');
}

void program_explain(const struct program *program, struct buffer *out)
{
    buffer_string(out, "positions\n");
    for (size_t i = 0; i < program->positions.positions.entries.count; i++)
        describe_position(program->positions.positions.entries.items[i].data, out);
    buffer_string(out, "predicate tree\n");
    describe_tree(program, out);
    buffer_string(out, "after the walk\n");
    for (size_t i = 0; i < program->steps.count; i++)
        if (!program->steps.items[i]->outlet)
            describe_step(program->steps.items[i], out);
    for (size_t i = 0; i < program->requested.count; i++) {
        buffer_string(out, "  select ");
        describe_selector(program->requested.items[i], out);
        buffer_byte(out, '\n');
    }
}
