#include "core/lit/literals.h"

#include "core/syntax/bytes.h"

/* Whether lit or the compiler would act on the text from `at` on, in a comment. */
static bool is_live(const struct lit_test *test, struct text text, const char *at)
{
    static const char *const keywords[] = {"RUN",         "XFAIL",  "REQUIRES",
                                           "UNSUPPORTED", "DEFINE", "ALLOW_RETRIES"};
    struct text before = text_between(text.start, at);
    for (size_t i = 0; *at == ':' && i < COUNT_OF(keywords); i++)
        if (text_ends_with(before, text_from(keywords[i])))
            return true;
    return (*at == '-' && text_ends_with(before, TEXT("expected"))) ||
           (*at == '.' && text_ends_with(before, TEXT("END"))) ||
           (test->marker && *at == *test->marker &&
            text_starts_with(text_between(at, text_end(text)), text_from(test->marker)));
}

void append_literal(struct buffer *out, const struct lit_test *test, struct text text)
{
    const char *end = text_end(text);
    for (const char *at = text.start; at < end;) {
        size_t run = 1;
        while ((*at == '[' || *at == '{') && at + run < end && at[run] == *at)
            run++;
        bool follows_brace = out->length && out->bytes[out->length - 1] == '{';
        if (run == 1 && !is_live(test, text, at)) {
            buffer_byte(out, *at++);
            continue;
        }
        out->length -= follows_brace;
        buffer_string(out, follows_brace ? "{{\\{" : "{{");
        for (; run; run--) {
            buffer_string(out, byte_is(*at, BYTE_WORD) || *at == ':' ? "" : "\\");
            buffer_byte(out, *at++);
        }
        buffer_string(out, "}}");
    }
}
