/* Binds the names of values and blocks, forward references included. */
#include "core/dialect/record.h"
#include "core/ir/value.h"
#include "core/parse/parser.h"

struct shadowed_value {
    size_t binding; /* the index of the one that hides it */
    struct value *value;
};

/* A name that was not in scope. It binds to the next definition in a region around it. */
struct forward_use {
    struct use *use;
    struct value *argument; /* what it defines unless such a definition comes; may be null */
    uint32_t number;
    bool is_certain;
    struct forward_use *older;
};

struct branch {
    struct successor *successor;
    bool is_certain;
};

static struct text token_at(const char *sigil)
{
    return text_between(sigil, suffix_end(sigil));
}

void fail_no_such_result(struct parser *parser, const char *place)
{
    fail_at(parser->context, place, "'%.*s' has no result of this number",
            TEXT_SHOWN(token_at(place)));
}

void scope_add_forward_use(struct parser *parser, struct use *use, const struct mention *mention,
                           bool is_certain)
{
    struct forward_use *forward = ARENA_NEW(parser->arena, struct forward_use);
    void **newest = map_place(parser->context, &parser->forward_uses, parser, mention->name);
    *forward = (struct forward_use){use, mention->value, mention->number, is_certain, *newest};
    *newest = forward;
    parser->open_forward_uses++;
    VECTOR_PUSH(parser->context, &parser->all_forward_uses, forward);
}

/* In the first block of such a region, nothing is used before it is defined. */
static bool orders_its_values(const struct scope *scope)
{
    return scope->owner && scope->owner->definition &&
           !draft_has_trait(scope->owner, TRAIT_GRAPH) && scope->block == scope->region->first;
}

static void resolve_forward_uses(struct parser *parser, struct value *first)
{
    struct forward_use *forward = map_get_at(&parser->forward_uses, parser, first->name);
    if (!forward)
        return;
    for (; forward && use_place(forward->use) >= parser->scope->region->start;
         forward = forward->older) {
        parser->open_forward_uses--;
        if (forward->argument && orders_its_values(parser->scope))
            continue;
        struct value *value = value_in_group(first, forward->number);
        if (!value)
            fail_no_such_result(parser, use_place(forward->use));
        use_link(forward->use, value);
        if (forward->argument) {
            value_move_uses(forward->argument, value);
            forward->argument->flags |= VALUE_ERASED;
        }
    }
    *map_place(parser->context, &parser->forward_uses, parser, first->name) = forward;
}

void scope_rebind(struct parser *parser, struct value *value)
{
    void **binding = names_binding(&parser->document->value_names, value->name);
    if (*binding)
        VECTOR_PUSH(parser->context, &parser->shadowed,
                    (struct shadowed_value){parser->bindings.count, *binding});
    VECTOR_PUSH(parser->context, &parser->bindings, value->name);
    *binding = value;
}

/* An op without a definition may let its regions shadow the names around it. */
static void check_shadowing(struct parser *parser, const struct value *value,
                            const struct value *earlier, const char *place)
{
    const struct argument *argument = value_as_argument(earlier);
    const char *earlier_place = argument ? argument->place : value_defining_op(earlier)->start;
    bool are_siblings =
        value_block(earlier) == value_block(value) && value->flags & VALUE_IN_HEADER;
    if (earlier_place >= parser->scope->opaque_start || are_siblings)
        fail_with_note(parser->context, place, earlier_place, "it was first defined here",
                       "redefinition of '%.*s'", TEXT_SHOWN(token_at(place)));
}

void scope_define_carefully(struct parser *parser, struct value *value, const char *place)
{
    const struct value *earlier = *names_binding(&parser->document->value_names, value->name);
    scope_rebind(parser, value);
    if (earlier)
        check_shadowing(parser, value, earlier, place);
    if (parser->open_forward_uses)
        resolve_forward_uses(parser, value);
}

void scope_add_branch(struct parser *parser, struct successor *successor, bool is_certain)
{
    VECTOR_PUSH(parser->context, &parser->branches, (struct branch){successor, is_certain});
}

static void resolve_branches(struct parser *parser)
{
    struct context *context = parser->context;
    const struct region *region = parser->scope->region;
    FOR_EACH_BLOCK (block, region) {
        if (!block->label)
            continue;
        struct interned *entry = intern_entry(context, &parser->labels, token_at(block->label));
        const struct block *earlier = entry->data;
        if (earlier && earlier->parent == region)
            fail_with_note(context, block->label, earlier->label, "it was first defined here",
                           "redefinition of the block '%.*s'", TEXT_SHOWN(entry->text));
        entry->data = block;
    }
    for (size_t i = parser->scope->first_branch; i < parser->branches.count; i++) {
        struct successor *successor = parser->branches.items[i].successor;
        struct text label = token_at(successor->place);
        struct block *block = interner_data(context, &parser->labels, label);
        if (block && block->parent == region)
            successor->block = block;
        else if (parser->branches.items[i].is_certain)
            fail_at(context, label.start, "this region has no block '%.*s'", TEXT_SHOWN(label));
    }
    parser->branches.count = parser->scope->first_branch;
}

void scope_close(struct parser *parser)
{
    const struct scope *scope = parser->scope;
    if (scope->block != scope->region->first || parser->branches.count != scope->first_branch)
        resolve_branches(parser);
    if (parser->bodies)
        check_no_value_around_bodies(parser);
    if (!scope->first_binding &&
        names_unbind_all(&parser->document->value_names, parser->bindings.count))
        parser->bindings.count = parser->shadowed.count = 0;
    while (parser->bindings.count > scope->first_binding) {
        value_name name = VECTOR_POP(&parser->bindings);
        bool shadows = parser->shadowed.count &&
                       VECTOR_LAST(&parser->shadowed).binding == parser->bindings.count;
        *names_binding(&parser->document->value_names, name) =
            shadows ? VECTOR_POP(&parser->shadowed).value : NULL;
    }
}

static void remove_mistaken_arguments(struct block *block)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < block->argument_count; i++) {
        struct argument *kept = &block->arguments[count];
        if (block->arguments[i].value.flags & VALUE_ERASED)
            continue;
        *kept = block->arguments[i];
        kept->value.number = count++ & MAX_VALUE_NUMBER;
        FOR_EACH_USE (use, &kept->value)
            use->value = &kept->value;
    }
    for (uint32_t i = count; i < block->argument_count; i++)
        block->arguments[i].value.flags = VALUE_ARGUMENT;
    block->argument_count = count & MAX_VALUE_NUMBER;
}

/* A custom op's definition knows where an operand must stand. If its text leaves the format at some
 * other place, it is read like an unknown op, where a name without a definition is mere text. */
static bool is_undefined(struct parser *parser, const struct forward_use *forward)
{
    const struct op *op = use_owner(forward->use);
    if (forward->use->value || !forward->is_certain)
        return false;
    if (parser->body_start) /* decoding would write to what workers share */
        fail_lazy_parse(parser);
    return op->flags & OP_GENERIC ||
           op_written_record(parser->document, op)->misfit == use_place(forward->use);
}

void scope_settle_forward_uses(struct parser *parser)
{
    for (size_t i = 0; i < parser->all_forward_uses.count; i++) {
        const struct value *argument = parser->all_forward_uses.items[i]->argument;
        if (argument && argument->flags & VALUE_ERASED)
            remove_mistaken_arguments(value_block(argument));
    }
    for (size_t i = 0; i < parser->all_forward_uses.count; i++) {
        const struct forward_use *forward = parser->all_forward_uses.items[i];
        if (is_undefined(parser, forward))
            fail_at(parser->context, use_place(forward->use), "use of the undefined value '%.*s'",
                    TEXT_SHOWN(token_at(use_place(forward->use))));
    }
    parser->all_forward_uses.count = parser->open_forward_uses = 0;
    map_clear(&parser->forward_uses);
}

void scope_finish(struct parser *parser)
{
    scope_settle_forward_uses(parser);
    names_release_bindings(&parser->document->value_names);
    VECTOR_RELEASE(parser->context, &parser->all_forward_uses);
    map_release(parser->context, &parser->forward_uses);
}
