/* Names the arguments of a region that shadow its op's operands. In custom form they have the names
 * that the operands now have, and in generic form names of their own. */
#include "core/rewrite/internal.h"

static struct value *route_to_operand(struct use *use, void *operand)
{
    use_mark_rewritten(use);
    return operand;
}

/* One name cannot stand for two arguments, and one of them serves as well. */
static void leave_out_operand(struct document *document, struct op *op, size_t number)
{
    const struct record *record = op_written_record(document, op);
    if (!record->is_complete || record->operands[number].type.start < op->start)
        fail_at(document->context, use_place(&op_uses(op)[number]),
                "after the edit, this op would name one operand twice, which only its generic form "
                "can; add --generic");
    struct lexer lexer;
    struct text name;
    size_t result;
    lexer_init(&lexer, document->context,
               text_between(use_place(&op_uses(op)[number - 1]), op->end));
    read_value_use(&lexer, &name, &result);
    const char *comma = lexer.previous_stop;
    lexer_next(&lexer);
    read_value_use(&lexer, &name, &result);
    op_patch(document, op, lexer_since(&lexer, comma), TEXT(""));
    op_patch(document, op,
             text_between(text_end(record->operands[number - 1].type),
                          text_end(record->operands[number].type)),
             TEXT(""));
}

static void name_arguments(struct document *document, struct op *op)
{
    struct block *block = op_regions(op)->first;
    struct map named = {0};
    for (size_t i = 0; i < block->argument_count && i < op->use_count; i++) {
        struct value *argument = &block->arguments[i].value;
        struct value *operand = op_uses(op)[i].value;
        if (op_edits(document, op)->prints_generic) {
            value_rename(argument, names_fresh(&document->value_names, argument->name));
        } else if (operand) {
            argument->flags &= ~(unsigned)VALUE_RENAMED & 0xFFU;
            value_route_uses(argument, route_to_operand, operand);
            if (!map_add(document->context, &named, operand))
                leave_out_operand(document, op, i);
        }
    }
    map_release(document->context, &named);
}

void name_shadowing_arguments(struct rewriter *rewriter)
{
    struct op *root = rewriter->document->traits & TRAIT_SHADOWS_OPERANDS ? rewriter->root : NULL;
    for (struct op *op = root; op;
         op = op->flags & OP_DIRTY ? walk_built(op, root) : walk_past(op, root))
        if (op->flags & OP_DIRTY && op_shadows_operands(op))
            name_arguments(rewriter->document, op);
}
