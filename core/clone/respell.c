#include "core/clone/respell.h"

#include "core/dialect/conventions.h"
#include "core/dialect/definition.h"
#include "core/dialect/values.h"
#include "core/ir/edits.h"
#include "core/ir/operation.h"
#include "core/ir/symbol_table.h"
#include "core/syntax/quoting.h"
#include "core/syntax/types.h"

static bool prints_generic(const struct document *document, const struct op *op)
{
    return op->flags & OP_GENERIC || op_edits(document, op)->prints_generic;
}

const struct op *default_dialect_owner(const struct op *parent)
{
    while (parent->flags & OP_GENERIC)
        parent = op_parent(parent);
    return parent;
}

void qualify_names(struct document *document, struct op *op)
{
    for (struct op *inner = op; inner;) {
        if (prints_generic(document, inner)) {
            inner = walk_next(inner, op);
            continue;
        }
        const char *place = op_place(document, inner);
        struct text written = text_between(place, bytes_skip(place, BYTE_IDENTIFIER));
        struct text name = op_name(document, inner)->text;
        if (!text_has(name, '.'))
            fail_at(document->context, place,
                    "'%.*s' has no dialect, and would mean another op where it goes; write its "
                    "dialect, or give its parent's default-dialect with --ops FILE",
                    TEXT_SHOWN(name));
        if (!text_has(written, '.') && !op_edits(document, inner)->built_text.start)
            op_patch(document, inner, written, name);
        inner = walk_past(inner, op);
    }
}

void rename_symbol(struct document *document, struct op *op, struct text name)
{
    struct buffer spelling = {.context = document->context};
    if (op_extra(op)->symbol_form == SYMBOL_ATTRIBUTE)
        append_quoted(&spelling, name);
    else
        append_symbol(&spelling, name);
    op_extra(op)->symbol = symbol_name_intern(document, name);
    op_patch(document, op, op_symbol_token(document, op), buffer_finish(&spelling));
}

static bool cut(struct document *document, struct op *op, struct text_list cuts)
{
    for (size_t i = 0; i < cuts.count; i++) {
        struct text text = cuts.items[i];
        if (!text.start)
            return false;
        if (text.length && text.start[-1] == ' ' && byte_is(*text_end(text), BYTE_BLANK))
            text = (struct text){text.start - 1, text.length + 1}; /* leave one blank, not two */
        op_patch(document, op, text, TEXT(""));
    }
    return cuts.count != 0;
}

/* A custom parser may demand a kind of type, and a function type may need parentheses. */
static bool accepts_type(struct document *document, const struct op *op, struct text old_type,
                         struct text type)
{
    if (text_starts_with(type, TEXT("(")))
        return false;
    if (op->flags & OP_GENERIC || op_has_trait(document, op, TRAIT_ANY_TYPES))
        return true;
    return text_equal(type_kind(document->context, aliases_resolve(&document->aliases, old_type)),
                      type_kind(document->context, aliases_resolve(&document->aliases, type)));
}

/* One written type may stand for several values. `wanted` maps its place to what all must get. */
static bool patch_types(struct document *document, struct op *op, const struct record_value *values,
                        const struct text *types, size_t count, struct map *wanted)
{
    const char *place = op_place(document, op);
    for (size_t i = 0; i < count; i++) {
        const struct text *type = types ? &types[i] : &values[i].type;
        const struct text *agreed = map_get(wanted, values[i].type.start);
        if (agreed && !types_equal(&document->aliases, *agreed, *type, place))
            return false;
        bool changes = !types_equal(&document->aliases, values[i].type, *type, place);
        if (changes &&
            !(values[i].is_rewritable && accepts_type(document, op, values[i].type, *type)))
            return false;
        if (changes && !agreed)
            op_patch(document, op, values[i].type, *type);
        map_put(document->context, wanted, values[i].type.start, (void *)type);
    }
    return true;
}

static bool patch_signature(struct document *document, struct op *op, const struct record *record)
{
    const struct op_edits *edits = op_edits(document, op);
    if (edits->result_types && op->result_count != record->result_count)
        return false;
    struct map wanted = {0};
    bool fits = patch_types(document, op, record->operands, edits->operand_types,
                            edits->drops_operands ? 0 : record->operand_count, &wanted) &&
                patch_types(document, op, record->results, edits->result_types,
                            record->result_count, &wanted);
    map_release(document->context, &wanted);
    return fits;
}

static bool patch_visibility(struct document *document, struct op *op, const struct record *record)
{
    struct text visibility = op_edits(document, op)->visibility;
    struct text place = record->spelling->visibility;
    if (!place.start ||
        attribute_find(document->context, record->attributes, TEXT("sym_visibility")))
        return text_is(visibility, "public") &&
               !record_attribute(document->context, record, TEXT("sym_visibility"));
    const char *quote = record->spelling->quotes_visibility || place.start[0] == '"' ? "\"" : "";
    if (text_is(visibility, "public") && record->is_complete)
        op_patch(
            document, op,
            (struct text){place.start, place.length + (place.length && *text_end(place) == ' ')},
            TEXT(""));
    else
        op_patch(document, op, place,
                 arena_format(document->context, "%s%.*s%s%s", quote, TEXT_SHOWN(visibility), quote,
                              place.length ? "" : " "));
    return true;
}

static bool loses_property(struct document *document, const struct op *op,
                           const struct record *record)
{
    return op_edits(document, op)->becomes_external &&
           record_attribute(document->context, record,
                            op_name(document, op)->definition->definition_only);
}

static bool is_public(struct document *document, const struct record *record)
{
    const struct named_attribute *visibility =
        record_attribute(document->context, record, TEXT("sym_visibility"));
    return !visibility || text_is(visibility->value, "\"public\"");
}

static bool patch_all(struct document *document, struct op *op, const struct record *record)
{
    const struct op_edits *edits = op_edits(document, op);
    return (!edits->drops_operands || cut(document, op, record->spelling->operand_cuts)) &&
           (!edits->drops_regions || cut(document, op, record->spelling->region_cuts) ||
            (record->spelling->region_cuts.items && record->regions[0].index == NO_INDEX)) &&
           (!(edits->operand_types || edits->result_types) ||
            patch_signature(document, op, record)) &&
           (!edits->visibility.start || patch_visibility(document, op, record)) &&
           !loses_property(document, op, record);
}

void respell(struct document *document, struct op *op)
{
    const struct op_edits *before = op_edits(document, op);
    if (!before->drops_operands && !before->drops_regions && !before->operand_types &&
        !before->result_types && !before->visibility.start)
        return;
    struct op_edits *edits = op_edit(document, op);
    const struct record *record = op_written_record(document, op);
    if (edits->drops_regions && !edits->visibility.start &&
        op_has_trait(document, op, TRAIT_PRIVATE_DECLARATION) && is_public(document, record))
        edits->visibility = TEXT("private");
    const struct patch *patches = edits->patches;
    if ((record->is_complete || !(edits->result_types || edits->operand_types)) &&
        patch_all(document, op, record))
        return;
    op_complete_record(document, op, "set the visibility");
    edits->patches = patches;
    edits->prints_generic = true;
    if (!(op->flags & OP_GENERIC))
        qualify_names(document, op);
}

void respell_one_as_generic(struct document *document, struct op *op)
{
    if (prints_generic(document, op) || !op_record(document, op)->is_complete)
        return;
    op_edit(document, op)->prints_generic = true;
    qualify_names(document, op);
}

static void respell_as_generic(struct document *document, struct op *op)
{
    if (op->flags & OP_GENERIC || op_edits(document, op)->built_text.start)
        return;
    op_complete_record(document, op, "print the generic form");
    op_edit(document, op)->prints_generic = true;
}

void respell_all_as_generic(struct document *document, struct op *root)
{
    for (struct op *op = root; (op = walk_next(op, root));)
        respell_as_generic(document, op);
}

void respell_detached(struct document *document, struct op *op, bool as_generic)
{
    if (as_generic) {
        respell_as_generic(document, op);
        respell_all_as_generic(document, op);
    } else if (op_name(document, op)->definition &&
               default_dialect_owner(op_parent(op))->name != document->root->name) {
        qualify_names(document, op);
    }
}
