#include "core/tests/graph.h"

#include "core/dialect/record.h"
#include "core/ir/operation.h"
#include "core/ir/references.h"
#include "core/ir/symbol_uses.h"
#include "core/ir/value.h"
#include "core/syntax/quoting.h"

struct verifier {
    struct context *context;
    struct map ops, values, listed_uses;
    const char *fault;
};

static void require(struct verifier *verifier, bool holds, const char *fault)
{
    if (!holds && !verifier->fault)
        verifier->fault = fault;
}

static void verify_use_list(struct verifier *verifier, const struct value *value)
{
    map_add(verifier->context, &verifier->values, value);
    for (const struct use *use = value->first_use; use && !verifier->fault; use = use->next) {
        require(verifier, map_add(verifier->context, &verifier->listed_uses, use),
                "a use is listed twice");
        require(verifier, !use->value || use->value == value, "a use is in another value's list");
        require(verifier, !use->value || map_get(&verifier->ops, use_owner(use)),
                "an op outside the document still uses a value");
    }
}

static void verify_block(struct verifier *verifier, const struct block *block)
{
    const struct op *previous = NULL;
    FOR_EACH_OP (op, block) {
        require(verifier, op->parent == block && op->previous == previous, "an op is mislinked");
        previous = op;
    }
    require(verifier, block->last == previous, "a block has the wrong last op");
    for (size_t i = 0; i < block->argument_count; i++) {
        const struct value *value = &block->arguments[i].value;
        require(verifier, value_block(value) == block, "an argument is mislinked");
        verify_use_list(verifier, value);
    }
}

static void verify_definitions(struct verifier *verifier, const struct op *op)
{
    for (size_t i = 0; i < op->result_count; i++) {
        require(verifier, value_defining_op(op_result(op, i)) == op, "a result is misnumbered");
        verify_use_list(verifier, op_result(op, i));
    }
    FOR_EACH_REGION (region, op) {
        require(verifier, region->parent == op, "a region is mislinked");
        FOR_EACH_BLOCK (block, region) {
            require(verifier, block->parent == region, "a block is mislinked");
            verify_block(verifier, block);
        }
    }
}

static void verify_references(struct verifier *verifier, const struct op *op)
{
    for (const struct use *use = op_uses(op); use < op_uses(op) + op->use_count; use++) {
        if (!use->value)
            continue;
        require(verifier, use_owner(use) == op, "a use is misnumbered");
        require(verifier, map_get(&verifier->values, use->value), "a used value is gone");
        require(verifier, map_get(&verifier->listed_uses, use), "a use is in no list");
    }
    for (size_t i = 0; i < op_successor_count(op); i++)
        require(verifier, op_extra(op)->successors[i].block->parent == op->parent->parent,
                "a successor lies in another region");
}

const char *graph_verify(struct document *document)
{
    struct verifier verifier = {.context = document->context};
    FOR_EACH_NESTED_OP (op, document->root)
        map_add(verifier.context, &verifier.ops, op);
    FOR_EACH_NESTED_OP (op, document->root)
        verify_definitions(&verifier, op);
    FOR_EACH_NESTED_OP (op, document->root)
        verify_references(&verifier, op);
    return verifier.fault;
}

struct describer {
    struct document *document;
    struct map numbers; /* of ops */
    struct buffer out;
};

/* Custom form may hide this terminator, and generic form then shows it. */
static bool may_be_implicit(const struct document *document, const struct op *op)
{
    for (size_t i = 0; i < op->use_count; i++)
        if (op_uses(op)[i].value)
            return false;
    return op->parent && text_is(op_name(document, op)->text, "scf.yield");
}

static void write_number(struct describer *describer, const char *label, size_t number)
{
    buffer_string(&describer->out, label);
    buffer_number(&describer->out, number);
}

static void write_block(struct describer *describer, const char *label, const struct block *block)
{
    const struct op *owner = block->parent->parent;
    size_t region_number = 0;
    size_t block_number = 0;
    for (const struct region *other = op_regions(owner); other != block->parent;
         other = other->next)
        region_number++;
    for (const struct block *other = block->parent->first; other != block; other = other->next)
        block_number++;
    write_number(describer, label, map_get_size(&describer->numbers, owner));
    write_number(describer, ".", region_number);
    write_number(describer, ".", block_number);
}

static void write_value(struct describer *describer, const struct value *value)
{
    if (value_as_argument(value))
        write_block(describer, " argument ", value_block(value));
    else
        write_number(describer, " result ", map_get_size(&describer->numbers, value_owner(value)));
    size_t number = value->number;
    for (size_t i = 0; value_as_argument(value) && i < value->number; i++)
        number -= (value_block(value)->arguments[i].value.flags & VALUE_ERASED) != 0;
    write_number(describer, "#", number);
}

/* Where a path leads. The rest of a path whose start has moved follows its text, and not a link. */
static const struct op *target_of(struct document *document, const struct symbol_use *first)
{
    const struct symbol_use *use = first;
    while (use->symbol && use->inner && use->inner->symbol)
        use = use->inner;
    const struct op *target = use->symbol;
    struct text rest = text_between(use->token.start, text_end(use->path));
    take_path_symbol(document->context, &rest);
    while (target && rest.length) {
        struct text token = take_path_symbol(document->context, &rest);
        const struct op *inner = symbol_in(document, target, unquote(document->context, token));
        if (!inner)
            break;
        target = inner;
    }
    return target;
}

static bool has_body(const struct op *op)
{
    return op_regions(op) && op_regions(op)->first;
}

/* The declarations of one external function count as the first of them. */
static size_t symbol_number(struct describer *describer, const struct op *symbol)
{
    struct document *document = describer->document;
    for (const struct op *op = document->root; op && !has_body(symbol);
         op = walk_next(op, document->root))
        if (op_is_symbol(op) && !has_body(op) &&
            text_equal(op_symbol(document, op), op_symbol(document, symbol)))
            return map_get_size(&describer->numbers, op);
    return map_get_size(&describer->numbers, symbol);
}

/* The symbols at the ends of paths, as a set: the outer parts of a path depend on its spelling. */
static void write_symbols(struct describer *describer, const struct op *op)
{
    const struct symbol_use *first = symbol_first_use_in(describer->document, op);
    for (size_t written = 0, least;; written = least) {
        least = SIZE_MAX;
        for (const struct symbol_use *use = first; use; use = use->next_of_user) {
            const struct op *target = use->outer ? NULL : target_of(describer->document, use);
            size_t number = target ? symbol_number(describer, target) : 0;
            if (number > written && number < least)
                least = number;
        }
        if (least == SIZE_MAX)
            return;
        write_number(describer, " symbol ", least);
    }
}

/* Symbols are described by their links, and their names may lag behind in a record. */
static void write_text(struct describer *describer, const char *label, struct text text)
{
    struct buffer expanded = {.context = describer->out.context};
    append_canonical(&expanded, &describer->document->aliases, text, 0, text.start);
    buffer_string(&describer->out, label);
    if (!text_has(buffer_text(&expanded), '@'))
        buffer_append(&describer->out, buffer_text(&expanded));
    buffer_release(&expanded);
}

static int compare_keys(const void *a, const void *b)
{
    struct text first = ((const struct named_attribute *)a)->key;
    struct text second = ((const struct named_attribute *)b)->key;
    return first.length == second.length ? memcmp(first.start, second.start, first.length)
                                         : ORDER_OF(first.length, second.length);
}

static void write_record(struct describer *describer, const struct record *record)
{
    struct context *context = describer->out.context;
    for (size_t i = 0; i < record->operand_count; i++)
        write_text(describer, " operand ", record->operands[i].type);
    for (size_t i = 0; i < record->result_count; i++)
        write_text(describer, " result ", record->results[i].type);
    attribute_vector entries = {0};
    for (size_t i = 0; i < record->properties.count; i++)
        VECTOR_PUSH(context, &entries, record->properties.items[i]);
    for (size_t i = 0; i < record->attributes.count; i++)
        VECTOR_PUSH(context, &entries, record->attributes.items[i]);
    VECTOR_SORT(&entries, compare_keys);
    for (size_t i = 0; i < entries.count; i++) {
        write_text(describer, " ", entries.items[i].key);
        if (entries.items[i].value.start && !text_is(entries.items[i].key, "sym_name"))
            write_text(describer, "=", entries.items[i].value);
    }
    VECTOR_RELEASE(context, &entries);
}

static void write_op(struct describer *describer, const struct op *op)
{
    write_number(describer, "", map_get_size(&describer->numbers, op));
    buffer_byte(&describer->out, ' ');
    buffer_append(&describer->out, op_name(describer->document, op)->text);
    write_block(describer, " in ", op->parent);
    write_number(describer, " results ", op->result_count);
    for (size_t i = 0; i < op->use_count; i++)
        if (op_uses(op)[i].value)
            write_value(describer, op_uses(op)[i].value);
    for (size_t i = 0; i < op_successor_count(op); i++)
        if (op_extra(op)->successors[i].block)
            write_block(describer, " successor ", op_extra(op)->successors[i].block);
    write_symbols(describer, op);
    const struct record *record = op_present_record(describer->document, op);
    if (record->is_complete)
        write_record(describer, record);
    buffer_byte(&describer->out, '\n');
}

struct text graph_describe(struct document *document)
{
    struct describer describer = {document, .out.context = document->context};
    size_t count = 0;
    symbol_uses_build(document);
    FOR_EACH_NESTED_OP (op, document->root)
        if (!may_be_implicit(document, op))
            map_put_size(document->context, &describer.numbers, op, ++count);
    FOR_EACH_NESTED_OP (op, document->root)
        if (op->parent && !may_be_implicit(document, op))
            write_op(&describer, op);
    return buffer_finish(&describer.out);
}
