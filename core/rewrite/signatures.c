/* Makes a function's signature follow its entry block, and gives it other results. */
#include "core/dialect/function_type.h"
#include "core/dialect/values.h"
#include "core/rewrite/internal.h"
#include "core/rewrite/lists.h"
#include "core/syntax/printing.h"

struct signature {
    struct op *function;
    struct signature_change change;
};

struct signature *change_signature(struct rewriter *rewriter, struct op *function)
{
    struct log *log = &rewriter->log;
    change_record(rewriter, function, "change the signature");
    struct signature *signature = map_get(&log->reshaped, function);
    if (!signature) {
        signature = ARENA_NEW(rewriter->context, struct signature);
        signature->function = function;
        map_put(rewriter->context, &log->reshaped, function, signature);
        VECTOR_PUSH(rewriter->context, &log->signatures, signature);
    }
    return signature;
}

struct argument *rewriter_add_arguments(struct rewriter *rewriter, struct op *function,
                                        struct text_list types)
{
    struct log *log = &rewriter->log;
    struct block *entry = op_regions(function)->first;
    change_signature(rewriter, function);
    size_t count = map_get_size(&log->added_counts, entry);
    struct argument *added = make_arguments(rewriter, entry, entry->argument_count + count, types);
    map_put_size(rewriter->context, &log->added_counts, entry, count + types.count);
    if (types.count)
        VECTOR_PUSH(rewriter->context, &log->additions, (struct addition){added, types.count});
    return added;
}

void rewriter_change_signature(struct rewriter *rewriter, struct op *function,
                               struct signature_change change)
{
    struct context *context = rewriter->context;
    size_t count = change.results.count;
    if (count > 1 && op_has_trait(rewriter->document, function, TRAIT_ONE_RESULT))
        fail_at(context, op_place(rewriter->document, function),
                "this function cannot have %zu results", count);
    struct signature_change *kept = &change_signature(rewriter, function)->change;
    if (change.has_results) {
        kept->has_results = true;
        kept->results = (struct text_list){
            arena_copy(context, change.results.items, count, sizeof(struct text)), count};
        kept->origins =
            change.origins ? arena_copy(context, change.origins, count, sizeof(uint32_t)) : NULL;
    }
    if (change.erased_inputs) {
        kept->erased_inputs =
            arena_copy(context, change.erased_inputs, change.input_count, sizeof(bool));
        kept->input_count = change.input_count;
    }
}

static bool is_erased_input(const struct signature *signature, size_t number)
{
    return number < signature->change.input_count && signature->change.erased_inputs[number];
}

static void drop_erased_inputs(const struct signature *signature, text_vector *items)
{
    size_t count = 0;
    for (size_t i = 0; i < items->count; i++)
        if (!is_erased_input(signature, i))
            items->items[count++] = items->items[i];
    items->count = count;
}

static void cut_erased_inputs(struct rewriter *rewriter, const struct signature *signature,
                              struct text list)
{
    text_vector erased = {0};
    for (size_t i = 0; i < signature->change.input_count; i++) {
        struct text item = take_list_item(rewriter->context, &list);
        if (item.length && is_erased_input(signature, i))
            VECTOR_PUSH(rewriter->context, &erased, item);
    }
    cut_list_items(rewriter->document, signature->function, &erased);
    if (erased.count)
        op_patch(rewriter->document, signature->function, erased.items[0], TEXT(""));
    VECTOR_RELEASE(rewriter->context, &erased);
}

static struct block *entry_of(const struct op *function)
{
    return op_regions(function) ? op_regions(function)->first : NULL;
}

/* Replaces `items`, one for each argument as written, with one for each as it is now. An added
 * argument gets `filler`, or else its type. */
static void follow_arguments(struct document *document, const struct block *entry,
                             text_vector *items, struct text filler)
{
    size_t written_count = items->count;
    items->count = 0;
    for (size_t i = 0; i < entry->argument_count; i++) {
        const struct value *value = &entry->arguments[i].value;
        struct text item = i < written_count && !(value->flags & VALUE_ADDED) ? items->items[i]
                           : filler.start                                     ? filler
                                          : value_declared_type(document, value);
        if (!(value->flags & VALUE_ERASED))
            VECTOR_PUSH(document->context, items, item);
    }
}

/* For the generic form of a function whose header names the arguments. */
static void follow_header(struct document *document, struct record *record,
                          const struct block *entry)
{
    struct context *context = document->context;
    struct record_region *regions =
        arena_copy(context, record->regions, record->region_count, sizeof *regions);
    struct record_value *arguments = arena_array(context, entry->argument_count, sizeof *arguments);
    struct text *locations = arena_array(context, entry->argument_count, sizeof *locations);
    size_t count = 0;
    for (uint32_t i = 0; i < entry->argument_count; i++) {
        const struct value *value = &entry->arguments[i].value;
        bool is_added = value->flags & VALUE_ADDED;
        if (value->flags & VALUE_ERASED)
            continue;
        locations[count] = is_added ? NO_TEXT : regions->argument_locations[i];
        arguments[count++] =
            is_added
                ? (struct record_value){.type = value_declared_type(document, value), .index = i}
                : regions->arguments[i];
    }
    regions->arguments = arguments;
    regions->argument_locations = locations;
    regions->argument_count = count;
    record->regions = regions;
}

static text_vector result_dictionaries(struct document *document, const struct record *record,
                                       const struct signature *signature)
{
    text_vector old = attribute_items(document, record, TEXT("res_attrs"));
    text_vector dictionaries = {0};
    for (size_t i = 0; i < signature->change.results.count; i++) {
        uint32_t origin = signature->change.origins ? signature->change.origins[i] : NO_INDEX;
        VECTOR_PUSH(document->context, &dictionaries,
                    origin < old.count ? old.items[origin] : TEXT("{}"));
    }
    VECTOR_RELEASE(document->context, &old);
    return dictionaries;
}

static void change_attributes(struct rewriter *rewriter, const struct signature *signature,
                              struct function_type *type, struct text_list dictionaries)
{
    struct document *document = rewriter->document;
    struct op *function = signature->function;
    const struct block *entry = entry_of(function);
    text_vector inputs =
        attribute_items(document, op_present_record(document, function), TEXT("arg_attrs"));
    if (entry) {
        follow_arguments(document, entry, &inputs, TEXT("{}"));
        follow_arguments(document, entry, &type->inputs, NO_TEXT);
    } else {
        drop_erased_inputs(signature, &inputs);
        drop_erased_inputs(signature, &type->inputs);
    }
    if (entry || signature->change.erased_inputs)
        set_dictionaries(rewriter, function, TEXT("arg_attrs"), TEXT_LIST(inputs));
    VECTOR_RELEASE(rewriter->context, &inputs);
    if (signature->change.has_results) {
        set_dictionaries(rewriter, function, TEXT("res_attrs"), dictionaries);
        type->results.count = 0;
        for (size_t i = 0; i < signature->change.results.count; i++)
            VECTOR_PUSH(rewriter->context, &type->results, signature->change.results.items[i]);
    }
    rewriter_set_attribute(rewriter, function, TEXT("function_type"),
                           function_type_spelling(rewriter->context, type));
}

static struct text result_spelling(struct context *context, struct text_list types,
                                   struct text_list dictionaries)
{
    struct buffer out = {.context = context};
    bool is_list =
        types.count > 1 || (types.count && (text_starts_with(types.items[0], TEXT("(")) ||
                                            !text_is(dictionaries.items[0], "{}")));
    buffer_string(&out, !types.count ? "" : is_list ? " -> (" : " -> ");
    for (size_t i = 0; i < types.count; i++) {
        buffer_separate(&out, i);
        buffer_append(&out, types.items[i]);
        if (text_is(dictionaries.items[i], "{}"))
            continue;
        buffer_byte(&out, ' ');
        buffer_append(&out, dictionaries.items[i]);
    }
    buffer_string(&out, is_list ? ")" : "");
    return buffer_finish(&out);
}

static void patch_signature(struct rewriter *rewriter, const struct signature *signature,
                            struct text written, struct text_list dictionaries)
{
    struct lexer lexer;
    lexer_init(&lexer, rewriter->context, written);
    skip_brackets(&lexer);
    struct text list = text_between(written.start + 1, lexer.previous_stop - 1);
    if (entry_of(signature->function))
        patch_argument_list(rewriter, entry_of(signature->function), list);
    else
        cut_erased_inputs(rewriter, signature, list);
    if (signature->change.has_results)
        op_patch(rewriter->document, signature->function,
                 text_between(lexer.previous_stop, text_end(written)),
                 result_spelling(rewriter->context, signature->change.results, dictionaries));
}

/* The patched signature now spells these. */
static void note_as_spelled(struct rewriter *rewriter, struct op *function)
{
    static const char *const keys[] = {"function_type", "arg_attrs", "res_attrs"};
    struct op_edits *edits = op_edit(rewriter->document, function);
    const struct record *wanted = edits->record;
    struct record *spelled = arena_copy(rewriter->context, edits->spelled, 1, sizeof *spelled);
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        record_set_entry(rewriter->context, spelled, text_from(keys[i]),
                         record_attribute(rewriter->context, wanted, text_from(keys[i])));
    spelled->regions = wanted->regions;
    edits->spelled = spelled;
}

static void spell_signature(struct rewriter *rewriter, const struct signature *signature)
{
    struct document *document = rewriter->document;
    struct op *function = signature->function;
    struct record *record = op_edits(document, function)->record;
    const struct block *entry = entry_of(function);
    struct text written = op_written_record(document, function)->spelling->signature;
    struct function_type type;
    bool has_type = function_type_of(document, record, &type);
    if (entry && entry->label && !(function->flags & OP_GENERIC))
        written = NO_TEXT;
    if (!has_type && !written.start)
        fail_at(rewriter->context, op_place(document, function),
                "cannot change the signature: this '%.*s' shows none of a known kind",
                TEXT_SHOWN(op_name(document, function)->text));
    text_vector dictionaries = result_dictionaries(document, record, signature);
    if (has_type)
        change_attributes(rewriter, signature, &type, TEXT_LIST(dictionaries));
    if (entry && !entry->label && record->is_complete && !(function->flags & OP_GENERIC))
        follow_header(document, record, entry);
    if (written.start) {
        patch_signature(rewriter, signature, written, TEXT_LIST(dictionaries));
        note_as_spelled(rewriter, function);
    }
    VECTOR_RELEASE(rewriter->context, &dictionaries);
    VECTOR_RELEASE(rewriter->context, &type.inputs);
    VECTOR_RELEASE(rewriter->context, &type.results);
}

void spell_signatures(struct rewriter *rewriter)
{
    for (size_t i = 0; i < rewriter->log.signatures.count; i++)
        if (!(rewriter->log.signatures.items[i]->function->flags & OP_ERASED))
            spell_signature(rewriter, rewriter->log.signatures.items[i]);
}
