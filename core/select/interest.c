/* Tells from the top of the tree which lazy bodies a program can pass over. */
#include "core/base/glob.h"
#include "core/select/program.h"

enum {
    LONGEST_TESTED_NAME = 255
};

static bool may_be_like(struct text pattern, struct text name)
{
    char terminated[LONGEST_TESTED_NAME + 1];
    if (name.length > LONGEST_TESTED_NAME)
        return true;
    memcpy(terminated, name.start, name.length);
    terminated[name.length] = 0;
    return glob_matches(pattern, (struct text){terminated, name.length});
}

static bool may_pass(const struct program *program, const struct node *node, struct text name)
{
    const struct question *question = node->question;
    if (!question || !position_is_root(question->position))
        return true;
    switch (question->kind) {
    case QUESTION_NAME:
        return interner_find(program->context, &node->cases, name) != NULL;
    case QUESTION_NAME_LIKE:
        return may_be_like(question->text, name);
    case QUESTION_BARE_NAME:
        return text_ends_with(name, question->text);
    case QUESTION_SYMBOL:
        return false;
    case QUESTION_SYMBOL_LIKE:
        return question->low != 0;
    default:
        return true;
    }
}

bool program_may_match(const struct program *program, struct text name)
{
    for (const struct node *node = program->tree->next_tried; node; node = node->next_tried)
        if (may_pass(program, node, name))
            return true;
    return false;
}
