#include "core/lit/surroundings.h"

#include "core/syntax/lexer.h"

const char *surroundings_bracket(const struct surroundings *surroundings)
{
    size_t first = surroundings->is_in_comment ? surroundings->code_depth : 0;
    return surroundings->brackets.count > first ? VECTOR_LAST(&surroundings->brackets) : NULL;
}

bool surroundings_are_in_body(const struct surroundings *surroundings)
{
    size_t first = surroundings->is_in_comment ? surroundings->code_depth : 0;
    for (size_t i = surroundings->brackets.count; i > first && surroundings->brackets.count - i < 8;
         i--) {
        const char *bracket = surroundings->brackets.items[i - 1];
        if (*bracket == '<' && bracket > surroundings->text.start && is_name_byte(bracket[-1]))
            return true;
    }
    return false;
}

/* A '<' may be a comparison, and then any other closer passes over it. */
static void pass_mark(struct surroundings *surroundings, const char *at)
{
    const char *open;
    if (*at == '(' || *at == '[' || *at == '{' || *at == '<') {
        VECTOR_PUSH(surroundings->context, &surroundings->brackets, at);
    } else if (*at == '>') {
        open = surroundings_bracket(surroundings);
        surroundings->brackets.count -= open && *open == '<' && at[-1] != '-';
    } else if (*at == ')' || *at == ']' || *at == '}') {
        while ((open = surroundings_bracket(surroundings)) && *open == '<')
            surroundings->brackets.count--;
        surroundings->brackets.count -= open != NULL;
    }
}

/* No text if the line does not close it. */
static struct text string_at(const char *quote, const char *end)
{
    for (const char *at = quote + 1; at < end; at += 1 + (*at == '\\'))
        if (*at == '"')
            return text_between(quote, at + 1);
    return NO_TEXT;
}

/* Within one line, and on one side of the start of its comment. */
static void pass_to(struct surroundings *surroundings, const char *place)
{
    while (surroundings->at < place) {
        const char *at = surroundings->at++;
        struct text string =
            *at == '"' ? string_at(at, text_end(surroundings->line.text)) : NO_TEXT;
        if (string.start && text_end(string) > place) {
            surroundings->string = string;
            surroundings->at = at;
            return;
        }
        if (string.start)
            surroundings->at = text_end(string);
        else if (!byte_is(*at, BYTE_IDENTIFIER | BYTE_BLANK))
            pass_mark(surroundings, at);
        if (!byte_is(*at, BYTE_BLANK))
            surroundings->last_mark = *at;
    }
}

static void enter_comment(struct surroundings *surroundings)
{
    const struct test_line *line = &surroundings->line;
    pass_to(surroundings, line->comment.start);
    surroundings->is_in_comment = true;
    surroundings->code_depth = surroundings->brackets.count;
    surroundings->last_code_mark = surroundings->last_mark;
    surroundings->last_mark = 0;
    surroundings->at = line->kind == COMMENT_CHECK ? line->pattern.start : line->comment.start;
}

static void next_line(struct surroundings *surroundings, const char *place)
{
    const struct test_line *line = &surroundings->line;
    const char *start = line->text.start ? text_end(line->text) : surroundings->at;
    if (surroundings->is_in_comment) {
        surroundings->brackets.count = surroundings->code_depth;
        surroundings->last_mark = surroundings->last_code_mark;
    } else if (surroundings->spans_lines && line->text.start) {
        pass_to(surroundings, text_end(line_code(line)));
    }
    if (!surroundings->spans_lines) {
        const char *newline = text_find_last(text_between(start, place), '\n');
        start = newline ? newline + 1 : start;
        surroundings->brackets.count = 0;
        surroundings->last_mark = 0;
    }
    struct text rest = text_between(start, text_end(surroundings->text));
    surroundings->line = line_read(surroundings->context, surroundings->test, line_take(&rest));
    surroundings->is_in_comment = false;
    surroundings->at = start;
}

void surroundings_move(struct surroundings *surroundings, const char *place)
{
    if (text_holds_place(surroundings->string, place))
        return;
    while (!text_holds_place(surroundings->line.text, place))
        next_line(surroundings, place);
    if (!surroundings->is_in_comment && surroundings->line.kind &&
        place >= surroundings->line.comment.start)
        enter_comment(surroundings);
    surroundings->string = NO_TEXT;
    pass_to(surroundings, place);
}
