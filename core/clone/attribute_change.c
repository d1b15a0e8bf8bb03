#include "core/clone/attribute_change.h"

#include "core/dialect/attribute_values.h"
#include "core/dialect/enums.h"
#include "core/dialect/registry.h"
#include "core/ir/op_references.h"
#include "core/syntax/quoting.h"

/* The changes as they are for one record. */
struct plan {
    struct attribute_change *changes; /* with values that suit it */
    size_t count;
    bool changes_body; /* that the op's custom form implies */
};

/* An op without a definition may have an inherent attribute, whose key has no dialect, in a syntax
 * of its own. */
static void check_hidden_key(struct document *document, const struct op *op,
                             struct attribute_change change)
{
    if (change.removes)
        fail_undefined_op(document, op, "tell whether it has this attribute");
    if (document_warns_of(document, op_name(document, op)->text))
        warn_at(
            document->context, op_place(document, op),
            "'%.*s' has no definition, so '%.*s' goes into its dictionary, even if its own syntax "
            "gives it; name your compiler with --opt to be sure",
            TEXT_SHOWN(op_name(document, op)->text), TEXT_SHOWN(change.key));
}

/* As `dims` stands for `dimensions`. */
static void warn_of_keyword(struct document *document, const struct op *op,
                            const struct record *record, struct text key)
{
    const char *end = op_has_regions(op) ? op_region_outlines(op)->start : op->end;
    struct lexer lexer;
    lexer_init(&lexer, document->context, text_between(op_place(document, op), end));
    do
        lexer_next(&lexer);
    while (lexer.kind != TOKEN_END && !text_equal(lexer_text(&lexer), key));
    if (lexer.kind == TOKEN_END || !document_warns_of(document, key))
        return;
    struct buffer keys = {.context = document->context};
    for (size_t i = 0; i < record->properties.count; i++) {
        buffer_string(&keys, i ? ", " : ": ");
        buffer_append(&keys, record->properties.items[i].key);
    }
    warn_at(document->context, lexer.start,
            "this '%.*s' is a word of the custom form, and stays; the keys are those of generic "
            "form%.300s",
            TEXT_SHOWN(key), buffer_finish(&keys).start);
}

static void warn_of_missing_symbols(struct document *document, const struct op *op,
                                    struct text value)
{
    reference_vector paths = {0};
    text_symbol_paths(document, value, &paths);
    for (size_t i = 0; i < paths.count; i++)
        if (!symbol_lookup_path(document, op, paths.items[i].text) &&
            document_warns_of(document, paths.items[i].text))
            warn_at(document->context, paths.items[i].text.start, "the input has no symbol '%.*s'",
                    TEXT_SHOWN(paths.items[i].text));
    VECTOR_RELEASE(document->context, &paths);
}

static void plan_change(struct document *document, const struct op *op, const struct record *record,
                        struct attribute_change change, struct plan *plan)
{
    const struct named_attribute *old = record_attribute(document->context, record, change.key);
    const struct definition *definition = registry_find(document->registry, record->name);
    bool may_be_inherent = !text_has(change.key, '.');
    if (may_be_inherent && !old && !(op->flags & OP_GENERIC) && record->is_complete)
        warn_of_keyword(document, op, record, change.key);
    else if (may_be_inherent && !old && !(op->flags & OP_GENERIC))
        check_hidden_key(document, op, change);
    if (change.removes && !old)
        return;
    if (change.removes && text_equal(record->name, op_name(document, op)->text) &&
        attribute_is_required(document, op, change.key))
        fail_at(document->context, op_place(document, op), "'%.*s' cannot do without its '%.*s'",
                TEXT_SHOWN(record->name), TEXT_SHOWN(change.key));
    if (!change.removes)
        change.value = (struct given){
            .text = value_for_attribute(document, op, record, change.key, change.value)};
    plan->changes[plan->count++] = change;
    if (!may_be_inherent || (old && !change.removes && text_equal(old->value, change.value.text)))
        return;
    struct enumeration enumeration;
    plan->changes_body |=
        record->caches.count ||
        (definition_rule(definition, RULE_BODY, NO_TEXT) &&
         find_enumeration(document, record->name, change.key, NO_TEXT, &enumeration));
    /* MLIR would believe what it has cached from the old attributes. */
    const struct rule *cache = definition_rule(definition, RULE_CACHE, NO_TEXT);
    if (cache && record_attribute(document->context, record, cache->name))
        plan->changes[plan->count++] = (struct attribute_change){cache->name, .removes = true};
}

static struct plan *new_plan(struct context *context, size_t capacity)
{
    struct plan *plan = ARENA_NEW(context, struct plan);
    plan->changes = arena_array(context, capacity, sizeof *plan->changes);
    return plan;
}

static void carry_out(struct rewriter *rewriter, struct op *op, const struct plan *plan,
                      const char *purpose)
{
    for (size_t i = 0; i < plan->count; i++) {
        struct attribute_change change = plan->changes[i];
        if (!change.removes && text_has(change.value.text, '@'))
            warn_of_missing_symbols(rewriter->document, op, change.value.text);
        if (change.removes)
            rewriter_remove_attribute(rewriter, op, change.key);
        else
            rewriter_set_attribute(rewriter, op, change.key, change.value.text);
    }
    if (plan->changes_body)
        rewriter_set_form(rewriter, op, FORM_CUSTOM, purpose);
}

void change_attributes(struct attribute_changer *changer, struct op *op)
{
    struct rewriter *rewriter = changer->rewriter;
    const struct record *record = op_present_record(rewriter->document, op);
    struct plan *plan = map_get(&changer->plans, record);
    if (!plan) {
        plan = new_plan(rewriter->context, 2 * changer->changes.count);
        for (size_t i = 0; i < changer->changes.count; i++)
            plan_change(rewriter->document, op, record, changer->changes.items[i], plan);
        map_put(rewriter->context, &changer->plans, record, plan);
    }
    carry_out(rewriter, op, plan, "change this attribute");
}

static bool is_changed(const struct attribute_changer *changer, struct text key)
{
    for (size_t i = 0; i < changer->changes.count; i++)
        if (text_equal(changer->changes.items[i].key, key))
            return true;
    return false;
}

/* Two ops may number their words in different ways. */
static void plan_words(const struct attribute_changer *changer, const struct op *op,
                       struct attribute_list list, struct plan *plan)
{
    struct document *document = changer->rewriter->document;
    for (size_t i = 0; i < list.count; i++) {
        struct text key = unquote(document->context, list.items[i].key);
        struct text word =
            attribute_word(document, op_name(document, op)->text, key, list.items[i].value);
        struct enumeration enumeration;
        if (!word.start || is_changed(changer, key) ||
            !find_enumeration(document, changer->op_name, key, NO_TEXT, &enumeration))
            continue;
        struct text value =
            enum_value(document->context, &enumeration, text_after(word, *word.start == '_'));
        if (!value.start)
            fail_at(document->context, op_place(document, op),
                    "'%.*s' has no %.*s '%.*s'; give it one with --set %.*s=WORD",
                    TEXT_SHOWN(changer->op_name), TEXT_SHOWN(key), TEXT_SHOWN(word),
                    TEXT_SHOWN(key));
        if (!text_equal(value, list.items[i].value))
            plan->changes[plan->count++] = (struct attribute_change){key, .value.text = value};
    }
}

void change_op_name(struct attribute_changer *changer, struct op *op)
{
    struct rewriter *rewriter = changer->rewriter;
    struct document *document = rewriter->document;
    const struct record *record = op_present_record(document, op);
    struct plan *plan = map_get(&changer->renamings, record);
    if (!plan) {
        plan = new_plan(rewriter->context, record->properties.count + record->attributes.count);
        plan_words(changer, op, record->properties, plan);
        plan_words(changer, op, record->attributes, plan);
        bool has_body = false;
        for (size_t i = 0; i < record->region_count; i++)
            has_body |= record->regions[i].index != NO_INDEX || record->regions[i].body.length;
        plan->changes_body = has_body && !text_equal(changer->op_name, record->name) &&
                             definition_rule(registry_find(document->registry, changer->op_name),
                                             RULE_BODY, NO_TEXT);
        map_put(rewriter->context, &changer->renamings, record, plan);
    }
    rewriter_set_op_name(rewriter, op, changer->op_name);
    carry_out(rewriter, op, plan, "change the name");
}

void change_visibility(struct rewriter *rewriter, struct op *op, struct text visibility)
{
    struct document *document = rewriter->document;
    const struct region *body = op_region_outlines(op);
    bool is_declaration = !op_lazy_body(op) && (!body || !body->first);
    if (text_is(visibility, "public") && is_declaration &&
        op_has_trait(document, op, TRAIT_PRIVATE_DECLARATION))
        fail_at(rewriter->context, op_place(document, op),
                "a '%.*s' without a body cannot be public",
                TEXT_SHOWN(op_name(document, op)->text));
    rewriter_set_visibility(rewriter, op, visibility);
}
