#include "cli/patterns.h"

struct selector *compile_rules(struct run *run, struct program *program,
                               const selector_argument_vector *arguments,
                               const struct selector *roots, rule_vector *rules)
{
    for (size_t i = 0; i < arguments->count; i++) {
        struct selector_argument argument = arguments->items[i];
        struct text text =
            argument.is_file ? run_read_side_file(run, argument.text) : text_from(argument.text);
        rules_read(&run->context, &run->registry, text, argument.is_file, rules);
    }
    struct selector *selector = selector_create(program);
    for (size_t i = 0; i < rules->count; i++)
        selector_add_pattern(program, selector, &rules->items[i]->pattern, roots);
    return selector;
}

const char *describe_near_miss(struct run *run, const struct program *program,
                               struct document *document, struct near_miss *miss)
{
    if (!find_near_miss(program, document, miss))
        return NULL;
    struct line_column position = source_locate(document->source, miss->place);
    struct text place = arena_format(document->context, "%s:%zu:%zu", document->source->name,
                                     position.line, position.column);
    struct text which = program_pattern_count(program) > 1
                            ? arena_format(document->context, "pattern %zu", miss->number + 1)
                            : TEXT("the pattern");
    if (!miss->reason.start)
        return arena_format(&run->context, "; %s matches at %s, but that root is not selected",
                            which.start, place.start)
            .start;
    return arena_format(&run->context, "; %s comes nearest at %s: %s", which.start, place.start,
                        miss->reason.start)
        .start;
}
