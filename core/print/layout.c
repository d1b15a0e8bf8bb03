/* Finds the lines and comments that go with an op. */
#include "core/dialect/comments.h"
#include "core/print/printer.h"

static bool is_space(char byte)
{
    return byte == ' ' || byte == '\t';
}

static const char *skip_spaces(const struct printer *printer, const char *at)
{
    while (at < printer->document->root->end && is_space(*at))
        at++;
    return at;
}

static const char *spaces_before(const struct printer *printer, const char *at)
{
    while (at > printer->document->root->start && is_space(at[-1]))
        at--;
    return at;
}

static bool starts_line(const struct printer *printer, const char *at)
{
    return at == printer->document->root->start || at[-1] == '\n';
}

bool ends_line(const struct printer *printer, const char *at)
{
    return at == printer->document->root->end || *at == '\n' || *at == '\r';
}

/* `end` itself if code follows on its line. */
const char *end_of_trailing_comment(const struct printer *printer, const char *end)
{
    const char *at = skip_spaces(printer, end);
    if (ends_line(printer, at))
        return at;
    return at[0] == '/' && at[1] == '/' ? lexer_comment_end(at, printer->document->root->end) : end;
}

const char *start_of_comments_above(const struct printer *printer, const char *start)
{
    if (!source_holds(printer->document->source, start))
        return start;
    const char *first = printer->document->root->start;
    for (const char *line = spaces_before(printer, start); line > first && line[-1] == '\n';) {
        const char *previous = text_find_last(text_between(first, line - 1), '\n');
        previous = previous ? previous + 1 : first;
        struct text comment = text_between(skip_spaces(printer, previous), line);
        if (!text_starts_with(comment, TEXT("//")) || comment_belongs_to_file(comment))
            break;
        start = comment.start;
        line = previous;
    }
    return start;
}

/* An op alone on its lines goes with them. Any other goes with the blanks on one side. */
struct text erased_extent(const struct printer *printer, const struct op *op)
{
    const char *start = spaces_before(printer, start_with_comments(printer, op));
    const char *end = end_of_trailing_comment(printer, op->end);
    if (!ends_line(printer, end))
        return text_between(op->start, skip_spaces(printer, op->end));
    if (starts_line(printer, start)) {
        const char *limit = printer->document->root->end;
        end += end < limit && *end == '\r';
        end += end < limit && *end == '\n';
    }
    return text_between(start, end);
}
