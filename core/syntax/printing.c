#include "core/syntax/printing.h"

void append_types(struct buffer *out, const struct text *types, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        buffer_separate(out, i);
        buffer_append(out, types[i]);
    }
}

void append_result_types(struct buffer *out, const struct text *types, size_t count)
{
    bool is_bare = count == 1 && !text_starts_with(types[0], TEXT("("));
    buffer_string(out, is_bare ? "" : "(");
    append_types(out, types, count);
    buffer_string(out, is_bare ? "" : ")");
}

void append_function_type(struct buffer *out, const struct text *types, size_t input_count,
                          size_t result_count)
{
    buffer_byte(out, '(');
    append_types(out, types, input_count);
    buffer_string(out, ") -> ");
    append_result_types(out, result_count ? types + input_count : NULL, result_count);
}

struct text resource_framing(struct context *context, const char *pattern, struct text newline,
                             struct text key)
{
    struct buffer out = {.context = context};
    for (; *pattern; pattern++)
        buffer_append(&out, *pattern == '\n'  ? newline
                            : *pattern == '@' ? key
                                              : (struct text){pattern, 1});
    return buffer_finish(&out);
}
