#include "cli/input/log.h"

#include "core/stage/stage.h"
#include "core/syntax/bytes.h"

/* Up to `part`, which counts only past the first byte. */
ALWAYS_INLINE struct text cut_at(struct text text, const char *part)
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

/* A diagnostic puts this under the line that it quotes. */
static bool is_caret(struct text line)
{
    return text_starts_with(line, TEXT("^")) && (line.length == 1 || line.start[1] == '~');
}

/* Lines at the top level, as far as they have been judged. */
struct extent {
    bool has_op, has_module;
    const char *aliases; /* that stand apart from the op before them, with no op after them yet */
    const char *module;  /* with its aliases: the compiler's output, unless another op follows */
};

/* `parting` is the line's start if the compiler's output could begin there. False if the line
 * starts a second module that could be that. */
static bool note_top_line(struct extent *extent, struct text line, const char *parting)
{
    const char *start = extent->aliases || !extent->has_op ? extent->aliases : parting;
    if (line.start[0] == '#' || line.start[0] == '!') {
        extent->aliases = start;
    } else if (line.start[0] != '/' && line.start[0] != '{') {
        if (extent->module && starts_module(line))
            return false;
        *extent =
            (struct extent){true, starts_module(line), NULL, starts_module(line) ? start : NULL};
    }
    return true;
}

enum ir_kind {
    IR_OF_CHUNK, /* it follows a marker that is no dump's */
    IR_OF_DUMP,
    IR_AMONG_MESSAGES,
};

/* The start of `text` that looks like IR. Judging by lines costs far less than lexing, and a broken
 * dump cannot fail it. A line that is wrongly taken to end an op leaves that open, which the parser
 * reports. */
static struct text leading_ir(struct text text, enum ir_kind kind)
{
    struct extent extent = {0};
    size_t depth = 0;
    size_t margin = SIZE_MAX; /* of the last line that began something at the top level */
    bool follows_gap = true;
    struct text rest = text;
    for (struct text after = rest; rest.length; rest = after) {
        struct text line = text_trim(text_take_line(&after));
        size_t indentation = (size_t)(line.start - rest.start);
        if (!line.length) {
            follows_gap = true;
            continue;
        }
        if (kind == IR_AMONG_MESSAGES &&
            (is_caret(line) || (depth && !indentation && starts_module(line))))
            break;
        if (!depth && (follows_gap || indentation <= margin)) {
            bool opens = kind == IR_OF_DUMP && !extent.has_op && may_open_dump(line);
            bool may_part = (follows_gap && kind != IR_OF_CHUNK) ||
                            (kind == IR_AMONG_MESSAGES && !extent.has_module);
            if ((!log_line_is_ir(line) && !opens) ||
                !note_top_line(&extent, line, may_part ? rest.start : NULL))
                break;
            margin = indentation;
        }
        depth -= depth && line.start[0] == '}';
        depth += text_end(line)[-1] == '{' && line.start[0] != '/';
        follows_gap = false;
    }
    return text_between(text.start, extent.module ? extent.module : rest.start);
}

struct text log_next_ir(struct registry *registry, struct text text)
{
    while (text.length) {
        struct text rest = text;
        struct text line = text_trim(text_take_line(&rest));
        struct text ir = log_line_is_ir(line) && line.start[0] != '/'
                             ? leading_ir(text, IR_AMONG_MESSAGES)
                             : NO_TEXT;
        if (ir.length && stage_parses(registry->context->host, registry, ir))
            return ir;
        text = ir.length ? text_after(text, ir.length) : rest;
    }
    return NO_TEXT;
}

static struct text after(struct text text, struct text part)
{
    return text_between(text_end(part), text_end(text));
}

static bool is_quoted(struct text text, struct text ir)
{
    struct text rest = after(text, ir);
    return is_caret(text_trim(text_take_line(&rest))) ||
           text_ends_with(text_trim(text_between(text.start, ir.start)), TEXT("operation:"));
}

struct log_ir log_first_ir(struct registry *registry, struct text text, bool is_dump)
{
    struct text ir = leading_ir(text, is_dump ? IR_OF_DUMP : IR_OF_CHUNK);
    struct text next = log_next_ir(registry, after(text, ir));
    if (!text_trim(ir).length) {
        struct text own = next;
        while (own.start && is_quoted(text, own))
            own = log_next_ir(registry, after(text, own));
        return own.start ? (struct log_ir){own, log_next_ir(registry, after(text, own))}
                         : (struct log_ir){ir, next};
    }
    /* A module that needs the aliases of what stands before it is a part of that. */
    struct text adjoining = next.start == text_end(ir) ? TEXT("") : after(text, ir);
    struct text both = {ir.start, ir.length + leading_ir(adjoining, IR_AMONG_MESSAGES).length};
    if (both.length > ir.length && stage_parses(registry->context->host, registry, both))
        return (struct log_ir){both, log_next_ir(registry, after(text, both))};
    return (struct log_ir){ir, next};
}
