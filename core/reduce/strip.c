/* Strips what seldom matters, from the whole text. */
#include "core/clone/commands.h"
#include "core/clone/weights.h"
#include "core/print/print.h"
#include "core/reduce/steps.h"

enum {
    LARGE_DATA = 1024, /* bytes of text; less may well be a shape or a table of indexes */
    SMALL_DATA = 16,
};

enum clutter {
    CLUTTER_SYMBOLS,
    CLUTTER_WEIGHTS,
    CLUTTER_ALIASES, /* and resources */
    CLUTTER_LOCATIONS,
    CLUTTER_COMMENTS,
    CLUTTER_BLANK_LINES,
    CLUTTER_COUNT,
};

void list_clutter(struct edit *edit)
{
    for (size_t i = 0; i < CLUTTER_COUNT; i++)
        add_target(edit, NULL, NULL, i);
}

void strip_clutter(struct edit *edit, struct target_list batch)
{
    edit->spared = batch.count;
    FOR_EACH_TARGET (target, batch) {
        switch (target->number) {
        case CLUTTER_SYMBOLS:
            strip_unused(edit->rewriter);
            break;
        case CLUTTER_WEIGHTS:
            remove_weights(edit->rewriter,
                           (struct removal_settings){true, .least_size = LARGE_DATA});
            break;
        case CLUTTER_ALIASES:
            rewriter_sweep(edit->rewriter, SWEEP_ALL, NO_TEXT);
            break;
        case CLUTTER_LOCATIONS:
            rewriter_sweep(edit->rewriter, SWEEP_LOCATIONS, NO_TEXT);
            edit->omissions |= OMIT_LOCATIONS;
            break;
        case CLUTTER_COMMENTS:
            edit->omissions |= OMIT_COMMENTS;
            break;
        default:
            edit->omits_blank_lines = true;
        }
    }
}

void list_whole_text(struct edit *edit)
{
    add_target(edit, NULL, NULL, 0);
}

void splat_small_data(struct edit *edit, struct target_list batch)
{
    edit->spared = batch.count;
    remove_weights(edit->rewriter, (struct removal_settings){true, .least_size = SMALL_DATA});
}

/* A location's value is not what may stand in its alias's place. */
static bool may_be_expanded(const struct alias *alias)
{
    return !alias_is_location(alias);
}

void list_aliases(struct edit *edit)
{
    size_t number = 0;
    for (const struct alias *alias = edit->document->aliases.first; alias; alias = alias->next)
        if (may_be_expanded(alias))
            add_target(edit, NULL, NULL, number++);
}

/* It is a gain only if the text gets shorter. */
void expand_aliases(struct edit *edit, struct target_list batch)
{
    struct map aliases = {0};
    size_t number = 0;
    for (const struct alias *alias = edit->document->aliases.first; alias; alias = alias->next)
        if (may_be_expanded(alias) && number++ - batch.items->number < batch.count)
            map_add(edit->context, &aliases, alias);
    reference_vector references = {0};
    FOR_EACH_EDITED_OP (op, edit) {
        op_references(edit->document, op, &references);
        for (size_t i = 0; i < references.count; i++) {
            struct text name = references.items[i].text;
            const struct alias *alias = references.items[i].kind == REFERENCE_ALIAS
                                            ? aliases_find(&edit->document->aliases, name)
                                            : NULL;
            if (!alias || !map_get(&aliases, alias))
                continue;
            rewriter_replace_text(edit->rewriter, op, name, alias->value);
            rewriter_sweep(edit->rewriter, 0, name);
        }
    }
}
