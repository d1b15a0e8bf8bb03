/* Logs the values that take over uses, for the commit to compare their types. */
#include "core/data/equality.h"
#include "core/rewrite/internal.h"

static void add_replacement(struct rewriter *rewriter, struct replacement replacement)
{
    struct log *log = &rewriter->log;
    struct value *to = replacement.value;
    to->flags |= VALUE_GAINED_USES;
    log->has_moved_uses = true;
    if (replacement.type == TYPE_SAME)
        return;
    size_t number = map_get_size(&log->replacement_numbers, to);
    if (!number) {
        VECTOR_PUSH(rewriter->context, &log->replacements, replacement);
        map_put_size(rewriter->context, &log->replacement_numbers, to, log->replacements.count);
    } else if (replacement.type > log->replacements.items[number - 1].type) {
        log->replacements.items[number - 1].type = replacement.type;
    }
}

void copy_replacement(struct rewriter *rewriter, const struct value *value, struct value *clone)
{
    size_t number = map_get_size(&rewriter->log.replacement_numbers, value);
    if (number)
        add_replacement(rewriter, (struct replacement){
                                      clone, rewriter->log.replacements.items[number - 1].type});
}

void log_replacement(struct rewriter *rewriter, struct value *to, struct text old_type,
                     struct text type, enum typing typing)
{
    struct document *document = rewriter->document;
    struct replacement replacement = {to, typing == TYPES_AGREE ? TYPE_SAME : TYPE_HIDDEN};
    if (old_type.start && type.start)
        replacement.type =
            types_equal(&document->aliases, old_type, type, value_place(document, to))
                ? TYPE_SAME
                : TYPE_DIFFERENT;
    add_replacement(rewriter, replacement);
}
