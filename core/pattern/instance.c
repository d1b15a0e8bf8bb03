#include "core/pattern/instance.h"

#include "core/dialect/values.h"

static struct document *document_of(const struct instance *instance)
{
    return instance->fitter->document;
}

static const struct bound *bound_of(const struct instance *instance,
                                    const struct pattern_variable *variable)
{
    return &instance->match.bounds[variable->slot];
}

/* The file's names stand in the text too, and the parser takes no name twice. */
static struct text name_of_group(struct instance *instance, const struct pattern_variable *group)
{
    struct text *name = &instance->names.items[group->slot];
    if (name->start)
        return *name;
    *name = group->name;
    struct value_names *names = &document_of(instance)->value_names;
    for (size_t i = 0; i < instance->match.pattern->ops.count; i++) {
        const struct op *op = matched_op(instance->match, i);
        if ((op_has_regions(op) || (!i && instance->has_root_names)) &&
            text_find(op_text(op), *name)) {
            struct buffer fresh = {.context = instance->text.context};
            buffer_byte(&fresh, '%');
            names_append(names, &fresh,
                         names_fresh(names, names_intern(names, text_after(*name, 1))));
            return *name = buffer_finish(&fresh);
        }
    }
    return *name;
}

/* The file's value whose name a value of the replacement must have, or null: the ops that are
 * copied may use it, and a group keeps its shape. */
static const struct value *model_of(const struct instance *instance,
                                    const struct pattern_variable *made)
{
    const struct value *value = made->hidden ? bound_of(instance, made->hidden)->value : NULL;
    bool is_result = instance->has_root_names && made->definer == instance->rule->heir;
    bool is_hidden = value && !made->hidden->has_namesake && instance_hides(instance, value);
    return is_result || is_hidden ? value : NULL;
}

static void append_made(struct instance *instance, struct buffer *out,
                        const struct pattern_variable *made)
{
    if (model_of(instance, made)) {
        value_append(document_of(instance), out, model_of(instance, made));
        return;
    }
    buffer_append(out, name_of_group(instance, made->group));
    if (made->number) {
        buffer_byte(out, '#');
        buffer_number(out, made->number);
    }
}

struct text instance_result_name(struct instance *instance, size_t number)
{
    if (instance->has_root_names)
        return value_spelling(document_of(instance), op_result(instance->root, number));
    struct buffer name = {.context = instance->text.context};
    append_made(instance, &name, instance->rule->results.items[number]);
    return buffer_finish(&name);
}

static void write_type(struct instance *instance, const struct value *value)
{
    struct document *document = document_of(instance);
    struct known_type type = value ? value_known_type(document, value) : (struct known_type){0};
    const struct op *owner = value ? value_owner(value) : instance->root;
    buffer_append(&instance->text, type_for_output(document, type, owner, "write '$type'"));
}

/* A result without a name is bound to no value. */
static void write_type_of(struct instance *instance, const struct pattern_variable *variable)
{
    const struct bound *bound = bound_of(instance, variable);
    struct document *document = document_of(instance);
    if (bound->value || !variable->definer) {
        write_type(instance, bound->value);
        return;
    }
    size_t number = 0;
    while (variable->definer->results.items[number].variable != variable)
        number++;
    struct known_type type = result_known_type(document, bound->op, number);
    buffer_append(&instance->text, type_for_output(document, type, bound->op, "write '$type'"));
}

static void write_list(struct instance *instance, const struct term *term)
{
    const struct pattern_variable *variable = term->variable;
    const struct bound *bound = bound_of(instance, variable->group ? variable->hidden : variable);
    for (size_t i = 0; i < bound->count; i++) {
        buffer_separate(&instance->text, i);
        if (term->kind == TERM_TYPE_OF)
            write_type(instance, bound->values[i]);
        else if (variable->group)
            value_append(document_of(instance), &instance->text, bound->values[i]);
        else
            instance_write_value(instance, bound->values[i]);
    }
}

static void write_variable(struct instance *instance, const struct term *term, bool follows_arrow)
{
    const struct pattern_variable *variable = term->variable;
    const struct bound *bound = variable->group ? NULL : bound_of(instance, variable);
    if (variable->kind == TERM_VALUES) {
        write_list(instance, term);
    } else if (!bound) {
        append_made(instance, &instance->text, variable);
    } else if (term->kind == TERM_TYPE_OF) {
        write_type_of(instance, variable);
    } else if (bound->value) {
        VECTOR_PUSH(instance->text.context, &instance->slots, variable->slot);
        instance_write_value(instance, bound->value);
    } else if (term->kind == TERM_REST) {
        instance_copy_text(instance, term, bound);
    } else if (follows_arrow && text_starts_with(bound->text, TEXT("("))) {
        buffer_byte(&instance->text, '('); /* a function type as a result needs parentheses */
        buffer_append(&instance->text, bound->text);
        buffer_byte(&instance->text, ')');
    } else {
        buffer_append(&instance->text, bound->text);
    }
}

static bool is_empty_list(const struct instance *instance, const struct term *term)
{
    const struct pattern_variable *variable = term->variable;
    if (!variable || (variable->kind != TERM_VALUES && variable->kind != TERM_REST))
        return false;
    const struct bound *bound = bound_of(instance, variable->group ? variable->hidden : variable);
    return variable->kind == TERM_VALUES ? !bound->count : !text_trim(bound->text).length;
}

static bool is_closer(const struct term *term)
{
    return term->kind == TERM_MARK && term->text.length == 1 &&
           text_has(TEXT(")]}>"), *term->text.start);
}

/* Whether an empty list takes the mark before it along. `next` may be null. */
static bool drops_mark_before(const struct term *previous, const struct term *next)
{
    return previous &&
           (term_is(previous, ",") || (term_is(previous, ":") && (!next || is_closer(next))));
}

static bool drops_mark_after(const struct term *previous, const struct term *list,
                             const struct term *next)
{
    return next && (term_is(next, ",") || term_is(next, "x")) &&
           (list->kind != TERM_REST || !previous ||
            (previous->kind == TERM_MARK && !is_closer(previous)));
}

/* As in `"toy.add"(%a)`, where a rule is likely to have a blank before its variable. */
static bool is_attached(const struct instance *instance, const struct term *term)
{
    const struct bound *bound = term->kind == TERM_REST ? bound_of(instance, term->variable) : NULL;
    return bound && text_holds_place(op_text(bound->op), bound->text.start) &&
           text_has(TEXT("([<,:"), *bound->text.start) &&
           (byte_is(bound->text.start[-1], BYTE_WORD) || bound->text.start[-1] == '"');
}

static void write_op(struct instance *instance, const struct pattern_op *op);

static void write_term(struct instance *instance, const struct term *term,
                       const struct term *previous, struct text gap)
{
    if (term->starts_line)
        instance_start_line(instance, term->depth);
    else if (!term->is_body && !(previous && previous->is_body) && !is_attached(instance, term))
        buffer_append(&instance->text, gap);
    if (term->op)
        write_op(instance, term->op);
    else if (term->variable)
        write_variable(instance, term, previous && term_is(previous, "->"));
    else
        instance_write_literal(instance, term);
}

static void write_terms(struct instance *instance, struct terms terms)
{
    const struct term *previous = NULL;
    size_t previous_start = 0;
    const struct term *spaced = terms.first; /* the one whose gap is due */
    for (const struct term *term = terms.first; term != terms.stop; term++) {
        const struct term *next = term + 1 != terms.stop ? term + 1 : NULL;
        if (!is_empty_list(instance, term)) {
            previous_start = instance->text.length;
            write_term(instance, term, previous, spaced->gap);
            previous = term;
        } else if (drops_mark_before(previous, next)) {
            instance->text.length = previous_start;
            previous = term;
        } else if (drops_mark_after(previous, term, next)) {
            term++;
            continue;
        }
        spaced = term + 1;
    }
}

/* The `#1` of a name, or no text. */
static struct text number_in_group(struct text name)
{
    const char *mark = text_find(name, TEXT("#"));
    return mark ? text_between(mark, text_end(name)) : NO_TEXT;
}

static bool continues_group(const struct instance *instance, const struct pattern_variable *made)
{
    const struct value *model = model_of(instance, made);
    if (!model)
        return made->number != 0;
    struct text number = number_in_group(value_spelling(document_of(instance), model));
    return number.start && !text_is(number, "#0");
}

static void write_results(struct instance *instance, const struct pattern_op *op)
{
    struct buffer *out = &instance->text;
    if (instance->has_root_names && op == instance->rule->heir) {
        op_append_results(document_of(instance), out, instance->root);
        return;
    }
    for (size_t i = 0, size; i < op->results.count; i += size) {
        const struct pattern_variable *made = op->results.items[i].variable;
        for (size = 1; i + size < op->results.count &&
                       continues_group(instance, op->results.items[i + size].variable);)
            size++;
        buffer_separate(out, i);
        append_made(instance, out, made);
        out->length -= text_ends_with(buffer_text(out), TEXT("#0")) ? strlen("#0") : 0;
        if (size > 1) {
            buffer_byte(out, ':');
            buffer_number(out, size);
        }
    }
    buffer_append(out, (struct text){" = ", op->results.count ? 3 : 0});
}

/* A name without its dialect means the matched op that was named so, or else one of the default
 * dialect's, or func's. No text if none is known. */
static struct text full_name(const struct instance *instance, struct text word)
{
    struct document *document = document_of(instance);
    for (size_t i = 0; i < instance->match.pattern->ops.count; i++)
        if (text_equal(instance->match.pattern->ops.items[i]->name, word))
            return op_name(document, matched_op(instance->match, i))->text;
    const struct op_name *parent = op_name(document, op_parent(instance->root));
    struct text dialects[] = {parent->default_dialect, TEXT("func")};
    for (size_t i = !dialects[0].length; parent->definition && i < COUNT_OF(dialects); i++) {
        struct text name =
            arena_format(document->context, "%.*s.%.*s", TEXT_SHOWN(dialects[i]), TEXT_SHOWN(word));
        if (registry_find(document->registry, name))
            return name;
    }
    return NO_TEXT;
}

/* The dialect may be left out only where it is the default. */
static struct text name_here(const struct instance *instance, const struct pattern_op *op)
{
    if (text_has(op->name, '.') || pattern_op_is_generic(op))
        return op->name_token;
    const struct op *parent = op_parent(instance->root);
    struct text dialect = op_name(document_of(instance), parent)->default_dialect;
    struct text name = full_name(instance, op->name);
    bool is_default = !(parent->flags & OP_GENERIC) && text_starts_with(name, dialect) &&
                      name.length == dialect.length + 1 + op->name.length;
    return name.start && !is_default ? name : op->name;
}

static void write_op(struct instance *instance, const struct pattern_op *op)
{
    VECTOR_PUSH(instance->text.context, &instance->origins, NULL);
    write_results(instance, op);
    buffer_append(&instance->text, name_here(instance, op));
    write_terms(instance, all_terms(&op->terms));
    if (instance->location.start && !op->has_location) {
        buffer_byte(&instance->text, ' ');
        buffer_append(&instance->text, instance->location);
    }
}

static void list_values(struct instance *instance)
{
    const term_vector *terms = &instance->rule->replacement;
    for (size_t i = 0; i < terms->count; i++) {
        const struct bound *bound = bound_of(instance, terms->items[i].variable);
        bool is_list = terms->items[i].kind == TERM_VALUES;
        if (!is_list)
            VECTOR_PUSH(instance->text.context, &instance->slots, terms->items[i].variable->slot);
        for (size_t j = 0; j < (is_list ? bound->count : 1); j++)
            VECTOR_PUSH(instance->text.context, &instance->operands,
                        is_list ? bound->values[j] : bound->value);
    }
}

void instance_begin(struct instance *instance, const struct rewrite_rule *rule,
                    struct pattern_match match)
{
    instance->root = matched_op(match, 0);
    instance->rule = rule;
    instance->match = match;
    instance->operands.count = 0;
    instance->copies_ops = instance->has_regions = false;
    for (size_t i = 0; i < match.pattern->ops.count; i++)
        instance->has_regions |= op_has_regions(matched_op(match, i));
}

void instance_write(struct instance *instance, struct text location)
{
    const struct rewrite_rule *rule = instance->rule;
    const struct op *root = instance->root;
    instance->location = location;
    instance->text.length = instance->operands.count = instance->origins.count =
        instance->slots.count = 0;
    instance->has_root_names = rule->heir && (named_result_count(root) > 1 ||
                                              rule->results.items[0]->kind == TERM_VALUES ||
                                              (named_result_count(root) && op_has_symbol(root)));
    for (instance->names.count = 0; instance->names.count < rule->group_count;)
        VECTOR_PUSH(instance->text.context, &instance->names, NO_TEXT);
    if (rule->gives_values)
        list_values(instance);
    else
        write_terms(instance, all_terms(&rule->replacement));
}
