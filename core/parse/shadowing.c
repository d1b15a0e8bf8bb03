/* A region whose arguments have the names of its op's operands, as MLIR's shadowRegionArgs prints
 * it. A name may be that of one result in a group, so the region is read as if it used the operands
 * themselves, and then the arguments take those uses over. */
#include "core/ir/value.h"
#include "core/parse/parser.h"

void shadowing_open(struct parser *parser, const struct draft *draft, struct block *block)
{
    if (parser->has_stand_ins) /* their uses cannot be told apart */
        fail_lazy_parse(parser);
    parser->scope->opaque_start = block->parent->start;
    for (size_t i = 0; i < block->argument_count; i++) {
        struct mention *operand = &parser->mentions.items[draft->first_mention + i];
        struct argument *argument = &block->arguments[i];
        operand->role = MENTION_USE;
        argument->place = operand->place;
        argument->value.name = operand->name;
        argument->value.flags |= VALUE_IN_HEADER | VALUE_NEW; /* the operand keeps its name */
        if (!operand->value && !operand->number)              /* it is defined further on */
            scope_rebind(parser, &argument->value);
    }
}

/* The newest uses of a value come first in its list. */
void shadowing_close(struct parser *parser, const struct draft *draft, struct block *block)
{
    for (size_t i = 0; i < block->argument_count; i++) {
        struct value *operand = parser->mentions.items[draft->first_mention + i].value;
        while (operand && operand->first_use &&
               text_holds_place(text_between(block->parent->start, block->parent->end),
                                use_place(operand->first_use))) {
            struct use *use = operand->first_use;
            operand->first_use = use->next;
            use_link(use, &block->arguments[i].value);
        }
    }
}
