#include "core/reduce/pipeline.h"

#include "core/syntax/lexer.h"
#include "core/syntax/quoting.h"

static struct text find_string(struct document *document)
{
    for (size_t i = 0; i < document->reproducer.count; i++) {
        const struct resource *resource = &document->reproducer.items[i];
        struct lexer lexer;
        lexer_init(&lexer, document->context, text_after(resource->text, resource->key.length));
        lexer_next(&lexer);
        if (text_is(unquote(document->context, resource->key), "pipeline") &&
            lexer.kind == TOKEN_STRING)
            return lexer_text(&lexer);
    }
    return NO_TEXT;
}

static void add_item(struct context *context, struct pipeline *pipeline, enum item_kind kind,
                     struct text text)
{
    text = text_trim(text);
    if (!text.length && kind != ITEM_CLOSING)
        return;
    VECTOR_PUSH(context, &pipeline->items, (struct pipeline_item){kind, text, false});
    pipeline->pass_count += kind == ITEM_PASS;
}

/* options ::= `{` (option ` `)* `}`, where an option may hold braces and quotes of its own.
 * Returns the place of the closing brace, or `end`. */
static const char *read_options(struct context *context, struct pipeline *pipeline, const char *at,
                                const char *end)
{
    const char *start = ++at;
    bool is_quoted = false;
    for (size_t depth = 0; at < end; at++) {
        is_quoted ^=
            *at == '\'' || *at == '"' || text_starts_with(text_between(at, end), TEXT("\\22"));
        if (!is_quoted && !depth && (*at == ' ' || *at == '}')) {
            add_item(context, pipeline, ITEM_OPTION, text_between(start, at));
            start = at;
        }
        if (!is_quoted && *at == '}' && !depth--)
            break;
        depth += !is_quoted && *at == '{';
    }
    return at;
}

/* pipeline ::= (name `(` pipeline `)` | name options?),* */
struct pipeline pipeline_read(struct document *document)
{
    struct context *context = document->context;
    struct pipeline pipeline = {.string = find_string(document)};
    if (!pipeline.string.start)
        return pipeline;
    const char *start = pipeline.string.start + 1;
    const char *end = text_end(pipeline.string) - 1;
    ptrdiff_t depth = 0;
    for (const char *at = start; at <= end && depth >= 0; at++) {
        if (at < end && !text_has(TEXT("(),{"), *at))
            continue;
        add_item(context, &pipeline, *at == '(' ? ITEM_OPENING : ITEM_PASS,
                 text_between(start, at));
        depth += (*at == '(') - (*at == ')');
        if (*at == ')')
            add_item(context, &pipeline, ITEM_CLOSING, TEXT(""));
        if ((*at == '(' || *at == '{') && !text_trim(text_between(start, at)).length)
            return (struct pipeline){0};
        if (*at == '{' && (at = read_options(context, &pipeline, at, end)) == end)
            return (struct pipeline){0};
        start = at + 1;
    }
    return depth ? (struct pipeline){0} : pipeline;
}

static void append_element(struct buffer *out, struct text name)
{
    char last = out->bytes[out->length - 1];
    buffer_string(out, last == '(' || out->length == 1 ? "" : ",");
    buffer_append(out, name);
}

static void append_pass(struct buffer *out, const struct pipeline_item *item,
                        const struct pipeline_item *limit)
{
    append_element(out, item->text);
    size_t length = out->length;
    while (++item < limit && item->kind == ITEM_OPTION) {
        buffer_string(out, item->is_dropped ? "" : out->length == length ? "{" : " ");
        buffer_append(out, item->is_dropped ? NO_TEXT : item->text);
    }
    buffer_string(out, out->length == length ? "" : "}");
}

struct text pipeline_spell(struct context *context, const struct pipeline *pipeline)
{
    struct buffer out = {.context = context};
    VECTOR(size_t) starts = {0}; /* of the open ops, with their commas */
    buffer_byte(&out, '"');
    for (size_t i = 0; i < pipeline->items.count; i++) {
        const struct pipeline_item *item = &pipeline->items.items[i];
        if (item->kind == ITEM_OPENING) {
            VECTOR_PUSH(context, &starts, out.length);
            append_element(&out, item->text);
            buffer_byte(&out, '(');
        } else if (item->kind == ITEM_CLOSING && starts.count) {
            size_t start = VECTOR_POP(&starts);
            if (out.bytes[out.length - 1] == '(' && start > 1)
                out.length = start;
            else
                buffer_byte(&out, ')');
        } else if (item->kind == ITEM_PASS && !item->is_dropped) {
            append_pass(&out, item, pipeline->items.items + pipeline->items.count);
        }
    }
    buffer_byte(&out, '"');
    VECTOR_RELEASE(context, &starts);
    return buffer_finish(&out);
}
