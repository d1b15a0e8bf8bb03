/* Compares a changed record with the one that the op's text gives. The text is patched where that
 * can express the difference, and otherwise the op turns generic. */
#include "core/rewrite/spelling.h"

#include "core/dialect/definition.h"
#include "core/dialect/registry.h"
#include "core/syntax/quoting.h"
#include "core/syntax/types.h"

static bool cut(const struct comparison *comparison, struct text_list cuts)
{
    for (size_t i = 0; i < cuts.count; i++) {
        struct text text = cuts.items[i];
        if (!text.start)
            return false;
        if (text.length && text.start[-1] == ' ' && byte_is(*text_end(text), BYTE_BLANK))
            text = (struct text){text.start - 1, text.length + 1}; /* leave one blank, not two */
        op_patch(comparison->document, comparison->op, text, TEXT(""));
    }
    return cuts.count != 0;
}

static bool patch_operands(const struct comparison *comparison)
{
    size_t count = comparison->wanted->operand_count;
    return count == comparison->spelled->operand_count ||
           (!count && cut(comparison, comparison->written->spelling->operand_cuts)) ||
           cut_erased_operands(comparison);
}

/* Without a definition, the text most likely means to the new op what it did to the old. */
static bool patch_name(const struct comparison *comparison)
{
    struct document *document = comparison->document;
    struct op *op = comparison->op;
    struct text name = comparison->wanted->name;
    if (text_equal(name, comparison->spelled->name))
        return true;
    struct lexer lexer;
    lexer_init(&lexer, document->context, text_between(op_place(document, op), op->end));
    const struct definition *definition = registry_find(document->registry, name);
    bool is_defined = definition && definition->format && comparison->written->is_complete;
    if (op->flags & OP_GENERIC)
        name = arena_format(document->context, "\"%.*s\"", (int)name.length, name.start);
    else if (is_defined && !op_fits(document, op, definition))
        return false;
    else if (!is_defined && document_warns_of(document, name))
        warn_at(document->context, lexer.start,
                "'%.*s' has no definition, so the name is swapped and the rest stays as written",
                TEXT_SHOWN(comparison->written->is_complete ? name : comparison->spelled->name));
    op_patch(document, op, lexer_text(&lexer), name);
    return true;
}

static bool patch_regions(const struct comparison *comparison)
{
    const struct record *written = comparison->written;
    struct text_list cuts = written->spelling->region_cuts;
    return comparison->wanted->regions == comparison->spelled->regions || cut(comparison, cuts) ||
           (cuts.items && written->regions[0].index == NO_INDEX);
}

/* A custom parser may demand a kind of type, and a function type may need parentheses. */
static bool accepts_type(const struct comparison *comparison, struct text old_type,
                         struct text type)
{
    struct document *document = comparison->document;
    if (text_starts_with(type, TEXT("(")))
        return false;
    if (comparison->op->flags & OP_GENERIC ||
        op_has_trait(document, comparison->op, TRAIT_ANY_TYPES))
        return true;
    return text_equal(type_kind(document->context, aliases_resolve(&document->aliases, old_type)),
                      type_kind(document->context, aliases_resolve(&document->aliases, type)));
}

/* One written type may stand for several values. `agreed` maps its place to what all must get. */
static bool patch_type(const struct comparison *comparison, const struct text *wanted,
                       struct text spelled, const struct record_value *written, struct map *agreed)
{
    struct document *document = comparison->document;
    const char *place = op_place(document, comparison->op);
    const struct text *other = map_get(agreed, written->type.start);
    if (other && !types_equal(&document->aliases, *other, *wanted, place))
        return false;
    bool changes = !types_equal(&document->aliases, spelled, *wanted, place);
    if (changes && !(written->is_rewritable && accepts_type(comparison, spelled, *wanted)))
        return false;
    if (changes && !other)
        op_patch(document, comparison->op, written->type, *wanted);
    map_put(document->context, agreed, written->type.start, (void *)wanted);
    return true;
}

static bool changes_types(const struct comparison *comparison)
{
    const struct record *wanted = comparison->wanted;
    const struct record *spelled = comparison->spelled;
    for (size_t i = 0; wanted->operands != spelled->operands && i < wanted->operand_count; i++)
        if (!text_equal(
                wanted->operands[i].type,
                spelled->operands[spelled->operand_numbers[wanted->operands[i].index]].type))
            return true;
    return wanted->results != spelled->results;
}

static bool patch_types(const struct comparison *comparison)
{
    const struct record *wanted = comparison->wanted;
    const struct record *spelled = comparison->spelled;
    const struct record *written = comparison->written;
    if (!changes_types(comparison))
        return true;
    bool fits = written->is_complete && written->result_count == spelled->result_count;
    struct map agreed = {0};
    for (size_t i = 0; fits && i < wanted->operand_count; i++) {
        uint32_t index = wanted->operands[i].index;
        uint32_t number = written->operand_numbers[index];
        fits = number != NO_INDEX &&
               patch_type(comparison, &wanted->operands[i].type,
                          spelled->operands[spelled->operand_numbers[index]].type,
                          &written->operands[number], &agreed);
    }
    for (size_t i = 0; fits && i < wanted->result_count; i++) {
        uint32_t index = wanted->results[i].index;
        fits = patch_type(comparison, &wanted->results[i].type, spelled->results[index].type,
                          &written->results[index], &agreed);
    }
    map_release(comparison->document->context, &agreed);
    return fits;
}

void check_custom_forms(struct rewriter *rewriter)
{
    struct document *document = rewriter->document;
    for (size_t i = 0; i < rewriter->log.custom_forms.count; i++) {
        struct change change = rewriter->log.custom_forms.items[i];
        if (!(change.op->flags & OP_ERASED) && prints_generic(document, change.op))
            fail_at(document->context, op_place(document, change.op),
                    "cannot %s: that implies another body than this '%.*s' has, and only custom "
                    "form leaves the body to MLIR",
                    change.purpose, TEXT_SHOWN(op_name(document, change.op)->text));
    }
}

void spell_change(struct rewriter *rewriter, struct change change)
{
    struct document *document = rewriter->document;
    struct op_edits *edits = op_edit(document, change.op);
    remove_erased_operands(rewriter, change.op);
    struct comparison comparison = {document, change.op, edits->record, edits->spelled,
                                    op_written_record(document, change.op)};
    const struct patch *patches = edits->patches;
    if (!edits->prints_generic &&
        !(patch_name(&comparison) && patch_operands(&comparison) && patch_regions(&comparison) &&
          patch_types(&comparison) && patch_attributes(&comparison))) {
        edits->patches = patches;
        use_generic_form(rewriter, change.op, change.purpose);
    }
}
