/* Builds the record of a written op from its counterpart in the compiler's reply. */
#include "core/compiler/reply.h"
#include "core/dialect/conventions.h"
#include "core/dialect/values.h"
#include "core/syntax/locations.h"
#include "core/syntax/quoting.h"

struct builder {
    struct reply *reply;
    struct context *context;
    const struct op *op, *generic;
    const struct record *written, *compiled;
    struct record *record;
};

/* MLIR simplifies affine expressions as it reads them, and may do so further on a second reading.
 */
static bool is_affine_literal(const struct builder *builder, struct text written)
{
    struct document *document = builder->reply->written;
    struct text value = aliases_resolve(&document->aliases, written);
    return source_holds(document->source, value.start) &&
           (text_starts_with(value, TEXT("affine_map<")) ||
            text_starts_with(value, TEXT("affine_set<")));
}

/* The text's own spelling keeps its aliases, and its numbers of distinct attributes. */
static struct text preferred(const struct builder *builder, struct text compiled,
                             struct text written)
{
    struct aliases *aliases = &builder->reply->written->aliases;
    if (!written.start || !compiled.start || !aliases_can_expand(aliases, written))
        return compiled;
    return text_find(compiled, TEXT("distinct[")) ||
                   types_equal(aliases, written, compiled, NULL) ||
                   (text_starts_with(compiled, TEXT("affine_")) &&
                    is_affine_literal(builder, written))
               ? written
               : compiled;
}

static struct value *written_value(const struct reply *reply, const struct value *generic)
{
    if (value_as_argument(generic))
        return counterpart(reply, generic);
    const struct op *op = counterpart(reply, value_defining_op(generic));
    return op && generic->number < op->result_count ? op_result(op, generic->number) : NULL;
}

/* The uses of one value go to its operands in order. */
static bool build_operands(const struct builder *builder)
{
    const struct op *op = builder->op;
    size_t count = builder->compiled->operand_count;
    struct record_value *operands = arena_array(builder->context, count, sizeof *operands);
    size_t *later = arena_array(builder->context, op->use_count, sizeof *later);
    struct map next_uses = {0}; /* by value, plus one */
    for (size_t i = op->use_count; i--;) {
        if (op_uses(op)[i].value) {
            later[i] = map_get_size(&next_uses, op_uses(op)[i].value);
            map_put_size(builder->context, &next_uses, op_uses(op)[i].value, i + 1);
        }
    }
    size_t found = 0;
    for (; found < count; found++) {
        struct value *value = written_value(builder->reply, op_uses(builder->generic)[found].value);
        size_t index = value ? map_get_size(&next_uses, value) : 0;
        if (!index--)
            break;
        if (later[index])
            map_put_size(builder->context, &next_uses, value, later[index]);
        uint32_t number = builder->written->operand_numbers[index];
        operands[found].index = (uint32_t)index;
        operands[found].type =
            preferred(builder, builder->compiled->operands[found].type,
                      number == NO_INDEX ? NO_TEXT : builder->written->operands[number].type);
    }
    map_release(builder->context, &next_uses);
    builder->record->operands = operands;
    builder->record->operand_numbers =
        invert_indexes(builder->context, operands, found, op->use_count);
    return found == count;
}

static bool build_results(const struct builder *builder)
{
    size_t count = builder->compiled->result_count;
    struct record_value *results = arena_array(builder->context, count, sizeof *results);
    for (size_t i = 0; i < count; i++) {
        struct text written =
            i < builder->written->result_count ? builder->written->results[i].type : NO_TEXT;
        results[i].index = (uint32_t)i;
        results[i].type = preferred(builder, builder->compiled->results[i].type, written);
    }
    builder->record->results = results;
    return !builder->op->result_count || builder->op->result_count == count;
}

static bool build_successors(const struct builder *builder)
{
    size_t count = op_successor_count(builder->op);
    if (count != op_successor_count(builder->generic))
        return false;
    uint32_t *indexes = arena_array(builder->context, count, sizeof *indexes);
    struct map by_block = {0};
    for (size_t i = 0; i < count; i++)
        if (op_extra(builder->op)->successors[i].block)
            map_put_size(builder->context, &by_block, op_extra(builder->op)->successors[i].block,
                         i + 1);
    bool fits = true;
    for (size_t i = 0; i < count && fits; i++) {
        const struct block *block =
            counterpart(builder->reply, op_extra(builder->generic)->successors[i].block);
        fits = block && map_get_size(&by_block, block);
        indexes[i] = fits ? (uint32_t)map_get_size(&by_block, block) - 1 : 0;
    }
    map_release(builder->context, &by_block);
    builder->record->successors = indexes;
    return fits;
}

static void build_attributes(const struct builder *builder, struct attribute_list *list)
{
    struct context *context = builder->context;
    struct named_attribute *kept = arena_array(context, list->count, sizeof *kept);
    size_t count = 0;
    for (size_t i = 0; i < list->count; i++) {
        struct named_attribute entry = list->items[i];
        struct text key = unquote(context, entry.key);
        const struct named_attribute *written =
            record_attribute_indexed(builder->reply->written, builder->written, key);
        entry.value = preferred(builder, entry.value, written ? written->value : NO_TEXT);
        if (!attribute_find(context, builder->written->caches, key))
            kept[count++] = entry;
    }
    *list = (struct attribute_list){kept, count};
}

/* Generic text without its locations and indentation, and with values called %0, %1, ... */
static struct text hidden_text(struct context *context, struct text text, char line_end)
{
    struct buffer out = {.context = context};
    struct interner names = {0};
    struct lexer lexer;
    lexer_init(&lexer, context, text);
    struct lexer ahead = lexer;
    for (struct text location = next_trailing_location(&ahead); lexer.kind != TOKEN_END;) {
        if (lexer.start == location.start) {
            lexer = ahead;
            location = next_trailing_location(&ahead);
            continue;
        }
        if (out.length && lexer.start != lexer.previous_stop)
            buffer_byte(&out, (char)(lexer.starts_line ? line_end : ' '));
        buffer_append(&out, lexer.kind == TOKEN_VALUE ? TEXT("%") : lexer_text(&lexer));
        if (lexer.kind == TOKEN_VALUE)
            buffer_number(&out, intern(context, &names, lexer_text(&lexer)));
        lexer_next(&lexer);
    }
    interner_release(context, &names);
    return buffer_finish(&out);
}

static bool uses_outer_values(const struct region *region)
{
    FOR_EACH_BLOCK (block, region)
        FOR_EACH_OP (root, block)
            FOR_EACH_NESTED_OP (op, root)
                for (size_t i = 0; i < op->use_count; i++)
                    if (value_block(op_uses(op)[i].value)->parent->start < region->start)
                        return true;
    return false;
}

static bool build_arguments(const struct builder *builder, const struct block *generic,
                            const struct block *block, struct record_region *region)
{
    struct document *document = builder->reply->written;
    size_t count = generic->argument_count;
    size_t named = block ? block->argument_count : 0;
    if (named && !(block->arguments->value.flags & VALUE_IN_HEADER))
        return named == count;
    struct record_value *arguments = arena_array(builder->context, count, sizeof *arguments);
    struct text *locations = arena_array(builder->context, count, sizeof *locations);
    size_t paired = 0;
    for (size_t i = 0; i < count; i++) {
        const struct value *value = &generic->arguments[i].value;
        const struct value *argument = counterpart(builder->reply, value);
        if (argument && value_block(argument) != block &&
            (named || value_block(argument) != op_regions(builder->op)->first))
            return false;
        region->shares_arguments |= argument && value_block(argument) != block;
        paired += argument != NULL;
        arguments[i].index = argument ? argument->number : NO_INDEX;
        struct annotation written =
            argument ? argument_annotation(document, argument) : (struct annotation){0};
        arguments[i].type =
            preferred(builder, value_declared_type(builder->reply->generic, value), written.type);
        locations[i] = written.location;
    }
    region->arguments = arguments;
    region->argument_locations = locations;
    region->argument_count = count;
    region->argument_numbers = invert_indexes(builder->context, arguments, count, named);
    return paired == named || region->shares_arguments;
}

static bool yields_previous_results(const struct op *op)
{
    for (size_t i = 0; i < op->use_count; i++)
        if (!op->previous || op->previous->result_count != op->use_count ||
            op_uses(op)[i].value != op_result(op->previous, i))
            return false;
    return true;
}

/* Of all its ops, the text may leave out only the terminator. */
static bool build_terminator(const struct builder *builder, const struct region *generic,
                             struct record_region *region)
{
    FOR_EACH_BLOCK (block, generic) {
        FOR_EACH_OP (op, block) {
            if (counterpart(builder->reply, op))
                continue;
            struct text text = op_text(op);
            if (op->next || block->next || !yields_previous_results(op) ||
                (!op->use_count && text_has(text, '%')))
                return false;
            if (op->use_count)
                region->yield = op_name(builder->reply->generic, op)->text;
            else
                region->terminator = hidden_text(builder->context, text, ' ');
        }
    }
    return true;
}

static bool build_region(const struct builder *builder, const struct region *generic,
                         struct record_region *region)
{
    const struct region *written = counterpart(builder->reply, generic);
    if (!written) {
        region->index = NO_INDEX;
        region->body =
            hidden_text(builder->context, text_between(generic->start + 1, generic->end - 1), '\n');
        return !uses_outer_values(generic);
    }
    if (written->parent != builder->op)
        return false;
    for (const struct region *other = op_regions(builder->op); other != written;
         other = other->next)
        region->index++;
    region->has_block = true;
    return build_arguments(builder, generic->first, written->first, region) &&
           build_terminator(builder, generic, region);
}

static bool build_regions(const struct builder *builder)
{
    struct record_region *regions =
        arena_array(builder->context, builder->compiled->region_count, sizeof *regions);
    builder->record->regions = regions;
    FOR_EACH_REGION (generic, builder->generic)
        if (!build_region(builder, generic, regions++))
            return false;
    return true;
}

const struct record *record_from_reply(struct reply *reply, const struct op *generic)
{
    const struct op *op = counterpart(reply, generic);
    const struct record *compiled = op_written_record(reply->generic, generic);
    struct record *record = arena_copy(reply->context, compiled, 1, sizeof *record);
    struct builder builder = {
        reply,    reply->context, op, generic, op_written_record(reply->written, op),
        compiled, record};
    record->spelling = NULL;
    record->location = builder.written->location;
    record->caches = builder.written->caches;
    build_attributes(&builder, &record->properties);
    build_attributes(&builder, &record->attributes);
    return build_operands(&builder) && build_results(&builder) && build_successors(&builder) &&
                   build_regions(&builder)
               ? record
               : NULL;
}
