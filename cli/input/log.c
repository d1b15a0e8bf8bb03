#include "cli/input/log.h"

#include "core/syntax/bytes.h"

/* Up to `part`, which counts only past the first byte. */
static struct text cut_at(struct text text, const char *part)
{
    const char *found = text.length ? text_find(text_after(text, 1), text_from(part)) : NULL;
    return found ? text_between(text.start, found) : text;
}

/* marker ::= ... `IR Dump` (`Before` | `After`) pass `Failed`? (`(` flag `)`)?
 *            (`('` op `' operation: ` symbol `)`)? ... */
struct dump log_read_marker(struct text line)
{
    const char *found = line.start ? text_find(line, TEXT("IR Dump ")) : NULL;
    if (!found)
        return (struct dump){0};
    struct text title = text_trim(text_between(found + strlen("IR Dump "), text_end(line)));
    struct dump dump = {.title = cut_at(cut_at(title, " //-----"), " ***")};
    const char *symbol = text_find(dump.title, TEXT("' operation: @"));
    if (symbol && text_ends_with(dump.title, TEXT(")")))
        dump.function = text_between(symbol + strlen("' operation: "), text_end(dump.title) - 1);
    struct text rest = cut_at(dump.title, " ('");
    dump.is_before = text_is(text_take_word(&rest), "Before");
    dump.title = text_trim(rest);
    dump.pass = cut_at(cut_at(cut_at(dump.title, " ("), ": "), " Failed");
    return dump;
}

static struct text skip_class(struct text text, unsigned classes)
{
    while (text.length && byte_is(text.start[0], classes))
        text = text_after(text, 1);
    return text;
}

/* `#name =`, `%name =`, `%name:2 =` or `%name, ...` */
static bool starts_definition(struct text line)
{
    struct text rest = skip_class(skip_class(text_after(line, 1), BYTE_SUFFIX), BYTE_BLANK);
    return rest.length &&
           (rest.start[0] == '=' ||
            (line.start[0] == '%' && (rest.start[0] == ':' || rest.start[0] == ',')));
}

static bool starts_module(struct text line)
{
    struct text name = text_between(line.start, skip_class(line, BYTE_IDENTIFIER).start);
    return text_is(name, "module") || text_is(name, "builtin.module") ||
           text_starts_with(line, TEXT("\"builtin.module\""));
}

/* A file's name has a dot too, but a colon after it, or prose. */
static bool starts_custom_op(struct text line)
{
    struct text rest = skip_class(line, BYTE_IDENTIFIER);
    struct text name = text_between(line.start, rest.start);
    bool is_name = starts_module(line) || (text_has(name, '.') && text_end(name)[-1] != '.');
    return is_name && byte_is(name.start[0], BYTE_LETTER) && rest.length &&
           (rest.start[0] == ' ' || rest.start[0] == '\t' || rest.start[0] == '{') &&
           (text_has(rest, '@') || text_has(rest, '%') || text_has(rest, '{'));
}

bool log_line_is_ir(struct text line)
{
    switch (line.length ? line.start[0] : 0) {
    case '/':
        return text_starts_with(line, TEXT("//"));
    case '{':
        return text_starts_with(line, TEXT("{-#"));
    case '#':
    case '!':
    case '%':
        return starts_definition(line) || text_starts_with(line, TEXT("#-}"));
    case '"':
        return text_starts_with(skip_class(text_after(line, 1), BYTE_SUFFIX), TEXT("\"("));
    case '}':
        return true;
    default:
        return starts_custom_op(line);
    }
}

/* After a marker nearly anything is IR, but a compiler may crash before it prints any. */
static bool may_open_dump(struct text line)
{
    struct text rest = skip_class(line, BYTE_IDENTIFIER);
    bool is_dotted = text_has(text_between(line.start, rest.start), '.');
    return text_ends_with(line, TEXT("{")) || (is_dotted && !text_starts_with(rest, TEXT(":")));
}

/* Judging by lines costs far less than lexing, and a broken dump cannot fail it. A line that is
 * wrongly taken to end an op leaves that open, which the parser reports. */
struct text log_leading_ir(struct text text, bool is_dump)
{
    size_t depth = 0;
    size_t margin = SIZE_MAX; /* of the last line that began something at the top level */
    bool has_op = false;
    bool follows_gap = true;
    for (struct text rest = text; rest.length;) {
        struct text whole = text_take_line(&rest);
        struct text line = text_trim(whole);
        if (!line.length) {
            follows_gap = true;
            continue;
        }
        size_t indentation = (size_t)(line.start - whole.start);
        if (!depth && (follows_gap || indentation <= margin)) {
            bool is_alias = line.start[0] == '#' || line.start[0] == '!';
            bool is_output = is_dump && has_op && follows_gap && (is_alias || starts_module(line));
            bool is_ir = log_line_is_ir(line) || (is_dump && !has_op && may_open_dump(line));
            if (is_output || !is_ir)
                return text_between(text.start, whole.start);
            has_op |= !is_alias && line.start[0] != '/';
            margin = indentation;
        }
        depth -= depth && line.start[0] == '}';
        depth += text_end(line)[-1] == '{' && line.start[0] != '/';
        follows_gap = false;
    }
    return text;
}
