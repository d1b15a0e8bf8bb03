/* Looks for a name or a position in locations, reading each alias once for a question. */
#include "core/select/matcher.h"
#include "core/syntax/quoting.h"

/* What the map of verdicts points to. */
static const bool verdicts[] = {false, true};

/* A location, or the value of an alias in it, that is being read. */
struct location_frame {
    const struct alias *alias;
    struct lexer lexer;
    bool names_alias; /* if not, reading it again costs no more than looking it up */
};

static bool ends_path(struct text path, struct text tail)
{
    return text_ends_with(path, tail) &&
           (path.length == tail.length || path.start[path.length - tail.length - 1] == '/');
}

static bool accept_number(struct lexer *lexer, size_t wanted)
{
    size_t number;
    return lexer_accept(lexer, ':') && text_to_size(lexer_text(lexer), &number) &&
           number == wanted && lexer_accept(lexer, TOKEN_NUMBER);
}

/* A diagnostic and a location may name a file from different folders. */
static bool is_pasted_position(struct matcher *matcher, const struct question *question,
                               struct text file, struct lexer *lexer)
{
    if (!ends_path(file, question->text) && !ends_path(question->text, file))
        return false;
    matcher->has_met_file = true;
    return accept_number(lexer, question->low) && accept_number(lexer, question->high);
}

/* A string counts alone, with the line after it, and with the line and the column. */
static bool string_holds(struct matcher *matcher, const struct question *question,
                         struct lexer *lexer)
{
    struct text string = unquote(matcher->context, lexer_text(lexer));
    lexer_next(lexer);
    if (question->kind == QUESTION_AT)
        return is_pasted_position(matcher, question, string, lexer);
    struct buffer *name = &matcher->expansion;
    name->length = 0;
    buffer_append(name, string);
    while (!pattern_matches(matcher, question->text, buffer_text(name))) {
        if (!lexer_accept(lexer, ':') || lexer->kind != TOKEN_NUMBER)
            return false;
        buffer_byte(name, ':');
        buffer_append(name, lexer_text(lexer));
        lexer_next(lexer);
    }
    return true;
}

static void enter(struct matcher *matcher, const struct alias *alias, struct text text)
{
    struct location_frame frame = {.alias = alias};
    lexer_init(&frame.lexer, matcher->context, text);
    VECTOR_PUSH(matcher->context, &matcher->location_frames, frame);
}

static void leave(struct matcher *matcher, const struct question *question, bool holds)
{
    struct location_frame frame = VECTOR_POP(&matcher->location_frames);
    if (frame.alias && frame.names_alias)
        *map_place(matcher->context, &matcher->location_verdicts, frame.alias, question->id) =
            (void *)&verdicts[holds];
}

/* True if the alias is known to hold it. One that is not yet known is entered. */
static bool alias_holds(struct matcher *matcher, const struct question *question,
                        struct location_frame *frame)
{
    const struct aliases *aliases = &matcher->document->aliases;
    struct text name = lexer_text(&frame->lexer);
    const struct alias *alias =
        frame->alias ? aliases_find_from(aliases, frame->alias, name) : aliases_find(aliases, name);
    lexer_next(&frame->lexer);
    frame->names_alias = true;
    if (!alias)
        return false;
    const bool *verdict = map_get_at(&matcher->location_verdicts, alias, question->id);
    if (!verdict)
        enter(matcher, alias, alias->value);
    return verdict && *verdict;
}

bool location_holds(struct matcher *matcher, const struct question *question, const struct op *op)
{
    struct text location = op_written_location(matcher->document, op);
    if (!location.start)
        return false;
    bool holds = false;
    for (enter(matcher, NULL, location); matcher->location_frames.count;) {
        struct location_frame *frame = &VECTOR_LAST(&matcher->location_frames);
        if (holds || frame->lexer.kind == TOKEN_END)
            leave(matcher, question, holds);
        else if (frame->lexer.kind == TOKEN_STRING)
            holds = string_holds(matcher, question, &frame->lexer);
        else if (frame->lexer.kind == TOKEN_ALIAS)
            holds = alias_holds(matcher, question, frame);
        else
            lexer_next(&frame->lexer);
    }
    return holds;
}
