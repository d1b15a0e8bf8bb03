/* Drops what an op may do without: optional operands, and attributes. */
#include "core/reduce/loops.h"
#include "core/syntax/quoting.h"

/* A terminator's, a call's and those that regions mirror have steps of their own. */
void list_optional_operands(struct edit *edit)
{
    struct document *document = edit->document;
    FOR_EACH_EDITED_OP (op, edit) {
        const struct block *entry = op_regions(op) ? op_regions(op)->first : NULL;
        if (!op->use_count || op_is_terminator(document, op) || op_callee(document, op).start ||
            map_get(&edit->kept, op->start) ||
            (entry && entry->argument_count && op_name(document, op)->has_format))
            continue;
        for (size_t i = 0; i < op->use_count; i++)
            if (operand_may_be_optional(document, &op_uses(op)[i]) &&
                !use_feeds_loop(edit, &op_uses(op)[i]))
                add_target(edit, op, NULL, i);
    }
}

void drop_operands(struct edit *edit, struct target_list batch)
{
    FOR_EACH_TARGET (target, batch)
        rewriter_erase_operand(edit->rewriter, &op_uses(target->op)[target->number]);
}

/* A number past the last stands for all that a function's signature holds. */
static const struct named_attribute *entry_at(const struct record *record, size_t number)
{
    size_t count = record->properties.count;
    if (number >= count + record->attributes.count)
        return NULL;
    return number < count ? &record->properties.items[number]
                          : &record->attributes.items[number - count];
}

void list_attributes(struct edit *edit)
{
    FOR_EACH_EDITED_OP (op, edit) {
        if (map_get(&edit->kept, op->start) || op_feeds_loop(edit, op))
            continue;
        const struct record *record = op_written_record(edit->document, op);
        const struct named_attribute *entry;
        size_t number = 0;
        for (; (entry = entry_at(record, number)); number++) {
            struct text key = unquote(edit->context, entry->key);
            bool is_written = text_holds_place(op_text(op), entry->key.start);
            if (number < record->properties.count && !(op->flags & OP_GENERIC))
                is_written = false; /* a custom parser may demand it */
            if (text_is(key, "sym_visibility") ? op_regions(op) && op_regions(op)->first
                                               : is_written && !attribute_is_structural(key))
                add_target(edit, op, NULL, number);
        }
        if (text_has(record->spelling->signature, '{'))
            add_target(edit, op, NULL, number);
    }
}

/* Those of all its arguments and results. */
static void drop_signature_attributes(struct edit *edit, struct op *function)
{
    struct lexer lexer;
    lexer_init(&lexer, edit->context,
               op_written_record(edit->document, function)->spelling->signature);
    while (lexer.kind != TOKEN_END) {
        const char *start = lexer.previous_stop;
        char mark = *lexer.start;
        if ((mark != '{' && mark != '<') || !skip_brackets(&lexer))
            lexer_next(&lexer);
        else if (mark == '{')
            rewriter_replace_text(edit->rewriter, function, lexer_since(&lexer, start), TEXT(""));
    }
}

void drop_attributes(struct edit *edit, struct target_list batch)
{
    FOR_EACH_TARGET (target, batch)
        rewriter_sweep(edit->rewriter, 0, op_text(target->op));
    FOR_EACH_TARGET (target, batch) {
        const struct named_attribute *entry =
            entry_at(op_written_record(edit->document, target->op), target->number);
        if (entry)
            rewriter_remove_attribute(edit->rewriter, target->op,
                                      unquote(edit->context, entry->key));
        else
            drop_signature_attributes(edit, target->op);
    }
}
