/* Evaluates a definition's templates and rules over what its format has matched. */
#include "core/dialect/decoder.h"

enum {
    MAX_TEMPLATE_GROWTH = 1 << 20 /* a user's rules could double a text again and again */
};

static bool is_settled(const struct variable *variable, const struct binding *binding)
{
    if (variable->kind == VARIABLE_TEXT)
        return binding->items.count != 0;
    if (variable->kind == VARIABLE_RESULTS)
        return binding->types.count != 0;
    return binding->types.count >= binding->items.count;
}

/* A rule gives one type for each value, or one type for them all. */
static void apply_types(struct decoder *decoder, size_t variable, struct text list)
{
    struct binding *binding = &decoder->bindings[variable];
    size_t before = binding->types.count;
    for (struct text type; (type = take_list_item(decoder->context, &list)).start;)
        decoder_add_type(decoder, variable, type, false);
    if (binding->types.count == before + 1)
        while (binding->types.count < binding->items.count)
            decoder_add_type(decoder, variable, binding->types.items[before].type, false);
}

/* A type may decide how many values there are, so a rule counts even where there are none. */
static void pin_variables(struct decoder *decoder, const struct part *part)
{
    for (; part; part = part->next) {
        if (part->kind == PART_VARIABLE)
            decoder->bindings[part->variable].is_pinned = true;
        for (size_t i = 0; part->kind == PART_CALL && i < part->function->parameter_count; i++)
            pin_variables(decoder, part->arguments[i]);
    }
}

static void run_rules(struct decoder *decoder, size_t variable)
{
    const struct definition *definition = decoder->definition;
    struct binding *binding = &decoder->bindings[variable];
    if (binding->rules == RULES_RUNNING || binding->rules == RULES_FAILED)
        decoder->failure_count++;
    if (binding->rules != RULES_UNTRIED ||
        is_settled(&definition->variables.items[variable], binding))
        return;
    binding->rules = RULES_RUNNING;
    size_t failures = decoder->failure_count;
    for (size_t i = 0; i < definition->rules.count; i++) {
        const struct rule *rule = &definition->rules.items[i];
        if (rule->kind > RULE_LET || rule->variable != variable)
            continue;
        struct text text = decoder_evaluate(decoder, rule->template);
        if (!text.start)
            continue;
        if (rule->kind == RULE_LET)
            decoder_capture(decoder, variable, text);
        else
            apply_types(decoder, variable, text);
        decoder->failure_count = failures;
        break;
    }
    binding->rules = decoder->failure_count == failures ? RULES_TRIED : RULES_FAILED;
}

bool decoder_settle_types(struct decoder *decoder, size_t variable)
{
    const struct variable *group = &decoder->definition->variables.items[variable];
    const struct binding *binding = &decoder->bindings[variable];
    run_rules(decoder, variable);
    size_t count = binding->types.count;
    for (size_t i = 0;
         !count && group->kind == VARIABLE_OPERANDS && i < decoder->definition->rules.count; i++) {
        const struct rule *rule = &decoder->definition->rules.items[i];
        if (rule->kind == RULE_TYPE && rule->variable == variable)
            pin_variables(decoder, rule->template);
    }
    if (binding->rules == RULES_FAILED ||
        (group->kind != VARIABLE_RESULTS && count != binding->items.count))
        return false;
    return group->arity == ARITY_MANY || count == 1 || (group->arity == ARITY_OPTIONAL && !count);
}

/* A group stands for its types, and an optional one is unset while it is absent. */
static struct text variable_text(struct decoder *decoder, size_t variable)
{
    const struct variable *declared = &decoder->definition->variables.items[variable];
    struct binding *binding = &decoder->bindings[variable];
    bool is_text = declared->kind == VARIABLE_TEXT;
    if (is_text)
        run_rules(decoder, variable);
    else if (declared->kind > VARIABLE_ARGUMENTS)
        return binding->items.count ? TEXT("") : NO_TEXT;
    else if (!decoder_settle_types(decoder, variable))
        return decoder_fail(decoder);
    binding->is_pinned = true;
    size_t count = is_text ? binding->items.count : binding->types.count;
    if (!count)
        return !is_text && declared->arity == ARITY_MANY ? TEXT("") : NO_TEXT;
    if (count == 1)
        return is_text ? binding->items.items[0].text : binding->types.items[0].type;
    struct buffer list = {.context = decoder->context};
    for (size_t i = 0; i < count; i++) {
        buffer_separate(&list, i);
        buffer_append(&list, is_text ? binding->items.items[i].text : binding->types.items[i].type);
    }
    return buffer_finish(&list);
}

static struct text count_text(struct decoder *decoder, size_t variable)
{
    const struct binding *binding = &decoder->bindings[variable];
    if (decoder->definition->variables.items[variable].kind != VARIABLE_RESULTS)
        return arena_format(decoder->context, "%zu", binding->items.count);
    return decoder_settle_types(decoder, variable)
               ? arena_format(decoder->context, "%zu", binding->types.count)
               : decoder_fail(decoder);
}

static struct text call(struct decoder *decoder, const struct part *part)
{
    struct text arguments[MAX_ARGUMENTS];
    for (size_t i = 0; i < part->function->parameter_count; i++)
        if (!(arguments[i] = decoder_evaluate(decoder, part->arguments[i])).start)
            return NO_TEXT;
    return part->function->call(decoder, arguments);
}

static struct text part_text(struct decoder *decoder, const struct part *part)
{
    if (part->kind == PART_TEXT)
        return part->text;
    if (decoder->depth > (size_t)2 * MAX_DEFINITION_NESTING)
        return decoder_fail(decoder);
    decoder->depth++;
    struct text text = part->kind == PART_CALL    ? call(decoder, part)
                       : part->kind == PART_COUNT ? count_text(decoder, part->variable)
                                                  : variable_text(decoder, part->variable);
    decoder->depth--;
    return text;
}

struct text decoder_evaluate(struct decoder *decoder, const struct part *template)
{
    if (!template)
        return TEXT("");
    if (!template->next)
        return part_text(decoder, template);
    const struct op *root = decoder->document->root;
    size_t limit = MAX_TEMPLATE_GROWTH + 16 * (size_t)(root->end - root->start);
    struct buffer out = {.context = decoder->context};
    for (const struct part *part = template; part; part = part->next) {
        struct text text = out.length > limit ? decoder_fail(decoder) : part_text(decoder, part);
        if (!text.start) {
            buffer_release(&out);
            return NO_TEXT;
        }
        buffer_append(&out, text);
    }
    return buffer_finish(&out);
}
