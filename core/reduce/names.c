/* Shortens the names of symbols, values and blocks. */
#include "core/reduce/steps.h"

enum {
    SHORT_NAME = 4 /* bytes, as in @main */
};

/* The root stands for all values and blocks. */
void list_kinds_of_name(struct edit *edit)
{
    add_target(edit, edit->document->root, NULL, 0);
    FOR_EACH_EDITED_OP (op, edit)
        if (op_is_symbol(op) && op_symbol(edit->document, op).length > SHORT_NAME &&
            !map_get(&edit->kept, op->start) && !is_entry(edit->entries, edit->document, op))
            add_target(edit, op, NULL, 0);
}

/* @f, @f1, @f2, ... for functions, and likewise @s for the rest. No name is given twice. */
static struct text short_name(struct edit *edit, const struct op *op, size_t *counts)
{
    bool is_function = op_is_function(edit->document, op);
    const char *stem = is_function ? "f" : "s";
    for (;;) {
        size_t number = counts[is_function]++;
        struct text name =
            number ? arena_format(edit->context, "%s%zu", stem, number) : text_from(stem);
        if (!interner_find(edit->context, &edit->document->symbol_names, name))
            return name;
    }
}

void shorten_names(struct edit *edit, struct target_list batch)
{
    size_t counts[2] = {0};
    FOR_EACH_TARGET (target, batch) {
        if (!target->op->parent) {
            renumber(edit);
            edit->spared++;
            continue;
        }
        struct text name = short_name(edit, target->op, counts);
        edit->spared += name.length > SHORT_NAME;
        rewriter_rename_symbol(edit->rewriter, target->op, (struct name_pattern){.text = name});
    }
}
