/* Matches an op's text against its format. Choices are ordered, and repetition is greedy. */
#include "core/dialect/decoder.h"

struct checkpoint {
    struct lexer lexer;
    size_t trail_count;
};

static struct checkpoint save(const struct decoder *decoder)
{
    return (struct checkpoint){decoder->lexer, decoder->trail.count};
}

static void restore(struct decoder *decoder, const struct checkpoint *checkpoint)
{
    while (decoder->trail.count > checkpoint->trail_count)
        --*VECTOR_POP(&decoder->trail);
    decoder->lexer = checkpoint->lexer;
}

#define PUSH_UNDOABLY(decoder, vector, item)                                                       \
    (VECTOR_PUSH((decoder)->context, vector, item),                                                \
     VECTOR_PUSH((decoder)->context, &(decoder)->trail, &(vector)->count))

static const struct variable *variable_at(const struct decoder *decoder, size_t variable)
{
    return &decoder->definition->variables.items[variable];
}

void decoder_add_item(struct decoder *decoder, size_t variable, struct item item)
{
    PUSH_UNDOABLY(decoder, &decoder->bindings[variable].items, item);
    if (variable_at(decoder, variable)->kind == VARIABLE_OPERANDS) {
        decoder->operand_count++;
        VECTOR_PUSH(decoder->context, &decoder->trail, &decoder->operand_count);
    }
}

void decoder_add_type(struct decoder *decoder, size_t variable, struct text type,
                      bool is_rewritable)
{
    struct record_value value = {type, NO_INDEX, is_rewritable, false};
    PUSH_UNDOABLY(decoder, &decoder->bindings[variable].types, value);
}

void decoder_add_cut(struct decoder *decoder, text_vector *cuts, struct text cut)
{
    PUSH_UNDOABLY(decoder, cuts, cut);
}

void decoder_add_part(struct decoder *decoder, enum part_of_op kind, struct text text)
{
    struct spelled_part part = {kind, text};
    PUSH_UNDOABLY(decoder, &decoder->parts, part);
}

void decoder_add_attribute(struct decoder *decoder, attribute_vector *list,
                           struct named_attribute attribute)
{
    PUSH_UNDOABLY(decoder, list, attribute);
}

static int compare_use_offset(const void *offset, const void *use)
{
    return ORDER_OF(*(const size_t *)offset, ((const struct use *)use)->offset);
}

static int compare_successor_place(const void *place, const void *successor)
{
    return ORDER_OF((const char *)place, ((const struct successor *)successor)->place);
}

uint32_t decoder_use_here(const struct decoder *decoder)
{
    const struct op *op = decoder->op;
    size_t offset = (size_t)(decoder->lexer.start - op->start);
    const struct use *use =
        bsearch(&offset, op_uses(op), op->use_count, sizeof *use, compare_use_offset);
    return use && use->names_value ? use->index : NO_INDEX;
}

bool decoder_match_operand(struct decoder *decoder, size_t variable)
{
    struct item item = {.text = lexer_text(&decoder->lexer), .index = decoder_use_here(decoder)};
    struct text name;
    size_t number;
    decoder->awaits_operand |= decoder->lexer.kind == TOKEN_END;
    if (item.index == NO_INDEX || !read_value_use(&decoder->lexer, &name, &number))
        return false;
    decoder_add_item(decoder, variable, item);
    return true;
}

/* Regions are mostly asked for in order, so the search goes on from the last one passed. */
const struct region *decoder_region_from(struct decoder *decoder, const char *place)
{
    if (!decoder->passed_region || decoder->passed_region->start >= place) {
        decoder->passed_region = NULL;
        decoder->passed_region_count = 0;
    }
    const struct region *region =
        decoder->passed_region ? decoder->passed_region->next : op_region_outlines(decoder->op);
    for (; region && region->start < place; region = region->next) {
        decoder->passed_region = region;
        decoder->passed_region_count++;
    }
    return region;
}

/* The name of a declaration's argument has no value behind it, and so no index. */
bool decoder_match_argument(struct decoder *decoder, size_t variable)
{
    struct item item = {.text = lexer_text(&decoder->lexer), .index = NO_INDEX};
    if (decoder_use_here(decoder) != NO_INDEX || !lexer_accept(&decoder->lexer, TOKEN_VALUE))
        return false;
    item.location = read_location(&decoder->lexer);
    const struct region *region = decoder_region_from(decoder, item.text.start);
    const struct argument *argument =
        block_argument_at(region ? region->first : NULL, item.text.start);
    if (argument)
        item.index = argument->value.number;
    decoder_add_item(decoder, variable, item);
    return true;
}

static bool match_successor(struct decoder *decoder, size_t variable)
{
    const struct op_extra *extra = op_extra(decoder->op);
    if (!extra || !extra->successor_count)
        return false;
    const struct successor *successor =
        bsearch(decoder->lexer.start, extra->successors, extra->successor_count, sizeof *successor,
                compare_successor_place);
    if (!successor)
        return false;
    decoder_add_item(decoder, variable,
                     (struct item){.index = (uint32_t)(successor - extra->successors)});
    return lexer_accept(&decoder->lexer, TOKEN_LABEL);
}

static bool match_region(struct decoder *decoder, size_t variable)
{
    struct lexer *lexer = &decoder->lexer;
    struct item item = {.text = lexer_text(lexer)};
    if (lexer->kind != '{') {
        decoder->missing_region = lexer->start;
        return false;
    }
    const struct region *region = decoder_region_from(decoder, lexer->start);
    if (!region || region->start != lexer->start)
        return false;
    item.index = decoder->passed_region_count;
    decoder_add_item(decoder, variable, item);
    decoder_add_cut(decoder, &decoder->region_cuts,
                    text_between(lexer->previous_stop, region->end));
    lexer_seek(lexer, region->end);
    return true;
}

static bool match_one(struct decoder *decoder, size_t variable)
{
    switch (variable_at(decoder, variable)->kind) {
    case VARIABLE_OPERANDS:
        return decoder_match_operand(decoder, variable);
    case VARIABLE_ARGUMENTS:
        return decoder_match_argument(decoder, variable);
    case VARIABLE_SUCCESSORS:
        return match_successor(decoder, variable);
    default:
        return match_region(decoder, variable);
    }
}

/* A variadic group takes a list, which may be empty. Any other takes exactly one. */
static bool match_variable(struct decoder *decoder, size_t variable)
{
    if (variable_at(decoder, variable)->arity != ARITY_MANY)
        return match_one(decoder, variable);
    const char *start = decoder->lexer.start;
    struct checkpoint checkpoint = save(decoder);
    while (match_one(decoder, variable)) {
        checkpoint = save(decoder);
        if (!lexer_accept(&decoder->lexer, ','))
            break;
    }
    restore(decoder, &checkpoint);
    if (variable_at(decoder, variable)->kind == VARIABLE_OPERANDS)
        decoder_add_cut(decoder, &decoder->operand_cuts, lexer_since(&decoder->lexer, start));
    return true;
}

/* How many types a group still lacks; SIZE_MAX if its types decide its size. */
static size_t types_wanted(const struct decoder *decoder, size_t variable)
{
    const struct binding *binding = &decoder->bindings[variable];
    if (variable_at(decoder, variable)->kind == VARIABLE_RESULTS)
        return variable_at(decoder, variable)->arity == ARITY_ONE ? 1 : SIZE_MAX;
    return binding->items.count > binding->types.count ? binding->items.count - binding->types.count
                                                       : 0;
}

/* Gives the types in the scratch list to every group of the element. */
static void share_types(struct decoder *decoder, const struct element *element)
{
    bool is_rewritable = true;
    for (size_t i = 0; i < element->variable_count; i++)
        is_rewritable &= variable_at(decoder, element->variables[i])->kind != VARIABLE_ARGUMENTS;
    for (size_t i = 0; i < element->variable_count; i++)
        for (size_t j = 0; j < decoder->scratch.count; j++)
            decoder_add_type(decoder, element->variables[i], decoder->scratch.items[j],
                             is_rewritable);
}

static bool match_types(struct decoder *decoder, const struct element *element)
{
    struct lexer *lexer = &decoder->lexer;
    const struct variable *first = variable_at(decoder, element->variables[0]);
    size_t wanted = types_wanted(decoder, element->variables[0]);
    if (first->kind == VARIABLE_RESULTS && first->arity == ARITY_OPTIONAL)
        wanted = 1;
    const char *list = lexer->start;
    for (decoder->scratch.count = 0; decoder->scratch.count < wanted;) {
        struct lexer next = *lexer;
        bool is_separated = !decoder->scratch.count || lexer_accept(&next, ',');
        const char *start = next.start;
        if (!is_separated || !skip_type(&next)) {
            if (wanted != SIZE_MAX)
                return false;
            break;
        }
        *lexer = next;
        VECTOR_PUSH(decoder->context, &decoder->scratch, lexer_since(lexer, start));
    }
    if (first->kind == VARIABLE_OPERANDS)
        decoder_add_cut(decoder, &decoder->operand_cuts, lexer_since(lexer, list));
    share_types(decoder, element);
    return true;
}

/* Deals `types` out to `groups` in order. One result group may be of any size. */
static bool deal_types(struct decoder *decoder, const size_t *groups, size_t group_count,
                       struct text_list types, bool is_rewritable)
{
    size_t fixed = 0;
    for (size_t i = 0; i < group_count; i++)
        if (types_wanted(decoder, groups[i]) != SIZE_MAX)
            fixed += types_wanted(decoder, groups[i]);
    if (fixed > types.count)
        return false;
    size_t spare = types.count - fixed;
    size_t dealt = 0;
    for (size_t i = 0; i < group_count; i++) {
        size_t count = types_wanted(decoder, groups[i]);
        if (count == SIZE_MAX) {
            count = spare;
            spare = 0;
        }
        for (; count && dealt < types.count; count--)
            decoder_add_type(decoder, groups[i], types.items[dealt++], is_rewritable);
    }
    return dealt == types.count;
}

struct lexer *decoder_enter_alias(struct decoder *decoder, struct lexer *aliased)
{
    struct lexer *lexer = &decoder->lexer;
    if (lexer->kind != TOKEN_ALIAS)
        return lexer;
    lexer_init(aliased, decoder->context, decoder_resolve(decoder, lexer_text(lexer)));
    lexer_next(lexer);
    return aliased;
}

bool decoder_read_function_type(struct decoder *decoder, size_t *input_count)
{
    struct lexer aliased;
    struct lexer *lexer = decoder_enter_alias(decoder, &aliased);
    decoder->scratch.count = 0;
    VECTOR_RESERVE(decoder->context, &decoder->scratch, 1);
    return read_function_type(lexer, &decoder->scratch, input_count);
}

static bool match_functional_type(struct decoder *decoder, const struct element *element)
{
    bool is_written = decoder->lexer.kind != TOKEN_ALIAS;
    const char *start = decoder->lexer.start;
    size_t inputs;
    if (!decoder_read_function_type(decoder, &inputs))
        return false;
    if (inputs == decoder->operand_count)
        decoder_add_part(decoder, SPELLED_FUNCTION_TYPE, lexer_since(&decoder->lexer, start));
    const struct text *types = decoder->scratch.items;
    if (inputs)
        decoder_add_cut(decoder, &decoder->operand_cuts,
                        is_written ? text_between(types[0].start, text_end(types[inputs - 1]))
                                   : NO_TEXT);
    return deal_types(decoder, element->variables, element->input_count,
                      (struct text_list){types, inputs}, is_written) &&
           deal_types(decoder, element->variables + element->input_count,
                      element->variable_count - element->input_count,
                      (struct text_list){types + inputs, decoder->scratch.count - inputs},
                      is_written);
}

static bool match_result_types(struct decoder *decoder, const struct element *element)
{
    decoder->scratch.count = 0;
    if (!read_result_types(&decoder->lexer, &decoder->scratch))
        return false;
    share_types(decoder, element);
    return true;
}

static bool attempt(struct decoder *decoder, const struct element *element)
{
    struct checkpoint checkpoint = save(decoder);
    if (decoder_match(decoder, element))
        return true;
    restore(decoder, &checkpoint);
    return false;
}

static bool match_optional(struct decoder *decoder, const struct element *element)
{
    const char *start = decoder->lexer.previous_stop;
    size_t operands = decoder->operand_count;
    size_t cuts = decoder->operand_cuts.count; /* a group may hold only the operands' types */
    if (attempt(decoder, element->first_child) &&
        (decoder->operand_count != operands || decoder->operand_cuts.count != cuts)) {
        decoder_add_cut(decoder, &decoder->operand_cuts, lexer_since(&decoder->lexer, start));
        decoder_add_cut(decoder, &decoder->optional_parts, lexer_since(&decoder->lexer, start));
    }
    return true;
}

/* A round that reads nothing is undone, and ends the repetition. */
static bool match_repeatedly(struct decoder *decoder, const struct element *element)
{
    for (bool is_first = true;; is_first = false) {
        struct checkpoint checkpoint = save(decoder);
        bool is_separated =
            is_first || element->kind != ELEMENT_LIST || lexer_accept(&decoder->lexer, ',');
        const char *start = decoder->lexer.start;
        if (!is_separated || !decoder_match(decoder, element->first_child) ||
            decoder->lexer.start == start) {
            restore(decoder, &checkpoint);
            return true;
        }
    }
}

static bool match_capture(struct decoder *decoder, const struct element *element)
{
    const char *start = decoder->lexer.start;
    size_t operands = decoder->operand_count;
    if (!decoder_match(decoder, element->first_child))
        return false;
    decoder_capture(decoder, element->variables[0],
                    element->kind == ELEMENT_COUNT
                        ? arena_format(decoder->context, "%zu", decoder->operand_count - operands)
                        : lexer_since(&decoder->lexer, start));
    return true;
}

bool decoder_match(struct decoder *decoder, const struct element *element)
{
    struct lexer *lexer = &decoder->lexer;
    const struct element *child = element->first_child;
    if (lexer->start > decoder->farthest)
        decoder->farthest = lexer->start;
    switch (element->kind) {
    case ELEMENT_LITERAL:
        return text_equal(lexer_text(lexer), element->text) && lexer_accept(lexer, lexer->kind);
    case ELEMENT_VARIABLE:
        return match_variable(decoder, element->variables[0]);
    case ELEMENT_SEQUENCE:
        while (child && decoder_match(decoder, child))
            child = child->next;
        return !child;
    case ELEMENT_CHOICE:
        while (child && !attempt(decoder, child))
            child = child->next;
        return child != NULL;
    case ELEMENT_OPTIONAL:
        return match_optional(decoder, element);
    case ELEMENT_REPEAT:
    case ELEMENT_LIST:
        return match_repeatedly(decoder, element);
    case ELEMENT_CAPTURE:
    case ELEMENT_COUNT:
        return match_capture(decoder, element);
    case ELEMENT_SET:
        decoder_capture(decoder, element->variables[0], element->text);
        return true;
    case ELEMENT_TYPE:
        return match_types(decoder, element);
    case ELEMENT_RESULT_TYPES:
        return match_result_types(decoder, element);
    case ELEMENT_FUNCTIONAL_TYPE:
        return match_functional_type(decoder, element);
    case ELEMENT_DIRECTIVE:
        return element->directive->match(decoder, element);
    }
    return false;
}
