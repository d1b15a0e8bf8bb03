/* Writes the aliases and resources of an extracted file. */
#include "core/clone/extraction.h"

static int compare_aliases(const void *a, const void *b)
{
    return ORDER_OF((*(struct alias *const *)a)->start, (*(struct alias *const *)b)->start);
}

/* Those that followed the ops are locations, and stay behind them. */
static void add_aliases(struct extraction *extraction, const char *ops_end,
                        struct extracted_file *file)
{
    struct context *context = extraction->context;
    VECTOR_SORT(&extraction->aliases, compare_aliases);
    for (size_t i = 0; i < extraction->aliases.count; i++) {
        const struct alias *alias = extraction->aliases.items[i];
        if (alias->start[0] == '!' && alias->start >= ops_end) /* it may give an argument's type */
            ops_end = alias->start + 1;
    }
    for (size_t i = 0; i < extraction->aliases.count; i++) {
        const struct alias *alias = extraction->aliases.items[i];
        text_vector *texts = alias->start < ops_end ? &file->opening : &file->closing;
        VECTOR_PUSH(context, texts, text_between(alias->start, text_end(alias->value)));
        VECTOR_PUSH(context, texts, extraction->document->source->newline);
    }
}

static int compare_texts(struct text a, struct text b)
{
    return a.length == b.length ? memcmp(a.start, b.start, a.length) : ORDER_OF(a.length, b.length);
}

static int compare_resources(const void *a, const void *b)
{
    const struct resource *first = *(const struct resource *const *)a;
    const struct resource *second = *(const struct resource *const *)b;
    int order = compare_texts(first->section, second->section);
    if (!order)
        order = compare_texts(first->group, second->group);
    return order ? order : ORDER_OF(first, second);
}

/* Writes `pattern` with the file's line ending for each '\n', and `key` for its '@'. */
static void add_framing(struct extraction *extraction, text_vector *texts, const char *pattern,
                        struct text key)
{
    struct buffer out = {.context = extraction->context};
    for (; *pattern; pattern++)
        buffer_append(&out, *pattern == '\n'  ? extraction->document->source->newline
                            : *pattern == '@' ? key
                                              : (struct text){pattern, 1});
    VECTOR_PUSH(extraction->context, texts, buffer_finish(&out));
}

static void add_resources(struct extraction *extraction, text_vector *texts)
{
    const struct document *document = extraction->document;
    for (size_t i = 0; i < document->reproducer.count; i++)
        VECTOR_PUSH(extraction->context, &extraction->resources, &document->reproducer.items[i]);
    VECTOR_SORT(&extraction->resources, compare_resources);
    const struct resource *previous = NULL;
    for (size_t i = 0; i < extraction->resources.count; i++) {
        const struct resource *resource = extraction->resources.items[i];
        bool is_same_section = previous && text_equal(previous->section, resource->section);
        if (!is_same_section)
            add_framing(extraction, texts, previous ? "\n    }\n  },\n  @: {\n" : "\n{-#\n  @: {\n",
                        resource->section);
        if (is_same_section && text_equal(previous->group, resource->group))
            add_framing(extraction, texts, ",\n      ", NO_TEXT);
        else
            add_framing(extraction, texts,
                        is_same_section ? "\n    },\n    @: {\n      " : "    @: {\n      ",
                        resource->group);
        VECTOR_PUSH(extraction->context, texts, resource->text);
        previous = resource;
    }
    if (previous)
        add_framing(extraction, texts, "\n    }\n  }\n#-}\n", NO_TEXT);
}

void add_surroundings(struct extraction *extraction, const char *ops_end,
                      struct extracted_file *file)
{
    add_aliases(extraction, ops_end, file);
    add_resources(extraction, &file->closing);
}
