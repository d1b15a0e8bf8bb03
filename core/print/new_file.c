/* Prints the root of a new file, with the aliases and resources that its ops need. */
#include "core/ir/op_references.h"
#include "core/print/printer.h"
#include "core/syntax/printing.h"

static int compare_aliases(const void *a, const void *b)
{
    return ORDER_OF((*(struct alias *const *)a)->start, (*(struct alias *const *)b)->start);
}

/* Where in the source the last of the ops ends. */
static const char *end_of_ops(const struct document *document, struct op *root)
{
    const char *end = document->root->start;
    for (struct op *op = walk_next(root, root); op;) {
        bool is_written = source_holds(document->source, op->start);
        end = is_written && op->end > end ? op->end : end;
        op = is_written ? walk_past(op, root) : walk_next(op, root);
    }
    return end;
}

/* Of sorted aliases. Those that followed the ops are locations, and stay behind them. */
static size_t count_leading(const struct dependencies *needed, const char *ops_end)
{
    size_t count = needed->aliases.count;
    while (count && needed->aliases.items[count - 1]->start >= ops_end &&
           alias_is_location(needed->aliases.items[count - 1]))
        count--;
    return count;
}

static void print_aliases(struct printer *printer, const struct dependencies *needed, size_t first,
                          size_t limit)
{
    for (size_t i = first; i < limit; i++) {
        const struct alias *alias = needed->aliases.items[i];
        if (source_holds(printer->document->source, alias->value.start)) {
            emit(printer, text_between(alias->start, alias->value.start));
        } else {
            emit(printer, text_between(alias->start, bytes_skip(alias->start + 1, BYTE_SUFFIX)));
            emit(printer, TEXT(" = "));
        }
        emit(printer, alias->value);
        emit(printer, printer->newline);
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

static void print_framing(struct printer *printer, const char *pattern, struct text key)
{
    emit(printer, resource_framing(printer->context, pattern, printer->newline, key));
}

static void print_resources(struct printer *printer, struct dependencies *needed)
{
    const struct document *document = printer->document;
    for (size_t i = 0; i < document->reproducer.count; i++)
        VECTOR_PUSH(printer->context, &needed->resources, &document->reproducer.items[i]);
    VECTOR_SORT(&needed->resources, compare_resources);
    const struct resource *previous = NULL;
    for (size_t i = 0; i < needed->resources.count; i++) {
        const struct resource *resource = needed->resources.items[i];
        bool is_same_section = previous && text_equal(previous->section, resource->section);
        if (!is_same_section)
            print_framing(printer, previous ? "\n    }\n  },\n  @: {\n" : "\n{-#\n  @: {\n",
                          resource->section);
        if (is_same_section && text_equal(previous->group, resource->group))
            print_framing(printer, ",\n      ", NO_TEXT);
        else
            print_framing(printer,
                          is_same_section ? "\n    },\n    @: {\n      " : "    @: {\n      ",
                          resource->group);
        emit(printer, resource->text);
        previous = resource;
    }
    if (previous)
        print_framing(printer, "\n    }\n  }\n#-}\n", NO_TEXT);
}

void print_new_file(struct printer *printer, struct op *root, unsigned omissions)
{
    struct dependencies needed = {.omits_locations = omissions & OMIT_LOCATIONS};
    dependencies_add(printer->document, &needed, root);
    for (size_t i = 0; i < needed.missing_resources.count; i++)
        warn_of_missing(printer->document, needed.missing_resources.items[i], "resource blob");
    VECTOR_SORT(&needed.aliases, compare_aliases);
    size_t leading = count_leading(&needed, end_of_ops(printer->document, root));
    print_aliases(printer, &needed, 0, leading);
    FOR_EACH_OP (op, op_regions(root)->first) {
        if (op->flags & OP_ERASED)
            continue;
        print_alone(printer, op, TEXT(""));
        emit(printer, printer->newline);
    }
    print_aliases(printer, &needed, leading, needed.aliases.count);
    print_resources(printer, &needed);
    dependencies_release(printer->context, &needed);
}
