#include "core/dialect/inlined_attributes.h"

#include "core/syntax/grammar.h"

#define OPENING TEXT("#llvm.alias_scope<")
#define LOOP_OPENING TEXT("#llvm.loop_annotation<")

static bool has_llvm_calls(const struct document *document)
{
    for (size_t i = 0; i < document->op_names.count; i++)
        if (text_is(document->op_names.items[i].text, "llvm.call"))
            return true;
    return false;
}

bool document_has_inlined_attributes(const struct document *document)
{
    struct text text = text_between(document->root->start, document->root->end);
    return text_find(text, TEXT("alias_scope")) || text_find(text, LOOP_OPENING) ||
           (has_llvm_calls(document) && text_find(text, TEXT("tail")));
}

static struct text new_id(struct scope_renewal *renewal, struct text id)
{
    struct document *document = renewal->document;
    struct interned *entry =
        intern_entry(document->context, &renewal->ids, aliases_resolve(&document->aliases, id));
    if (!entry->data)
        entry->data =
            (void *)arena_format(document->context, "distinct[%zu]<>", (*renewal->next_distinct)++)
                .start;
    return text_from(entry->data);
}

/* False if it is no scope. */
static bool append_renewed(struct scope_renewal *renewal, struct buffer *out, struct text scope)
{
    struct context *context = renewal->document->context;
    scope = aliases_resolve(&renewal->document->aliases, scope);
    if (!text_starts_with(scope, OPENING))
        return false;
    struct text entries = text_between(scope.start + OPENING.length, text_end(scope) - 1);
    for (struct text entry; (entry = take_list_item(context, &entries)).start;) {
        struct lexer lexer;
        lexer_init(&lexer, context, entry);
        if (!lexer_accept_keyword(&lexer, "id") || !lexer_accept(&lexer, '='))
            continue;
        buffer_append(out, text_between(scope.start, lexer.start));
        buffer_append(out, new_id(renewal, text_between(lexer.start, text_end(entry))));
        buffer_append(out, text_between(text_end(entry), text_end(scope)));
        return true;
    }
    return false;
}

static struct text with_new_scopes(struct scope_renewal *renewal, struct text attribute)
{
    struct context *context = renewal->document->context;
    struct buffer out = {.context = context};
    bool is_list = text_starts_with(attribute, TEXT("["));
    struct text items =
        is_list ? text_between(attribute.start + 1, text_end(attribute) - 1) : attribute;
    size_t count = 0;
    buffer_string(&out, is_list ? "[" : "");
    for (struct text item; (item = take_list_item(context, &items)).length; count++) {
        buffer_separate(&out, count);
        if (!append_renewed(renewal, &out, item)) {
            count = 0;
            break;
        }
    }
    buffer_string(&out, is_list ? "]" : "");
    struct text renewed = count ? buffer_finish(&out) : NO_TEXT;
    buffer_release(&out);
    return renewed;
}

/* LLVM rejects a loop whose bounds lie in another function's debug scope. They serve only its
 * remarks. No text if it has none. */
static struct text without_loop_locations(struct context *context, struct text annotation)
{
    struct buffer out = {.context = context};
    struct text entries =
        text_between(annotation.start + LOOP_OPENING.length, text_end(annotation) - 1);
    size_t kept = 0;
    bool has_location = false;
    buffer_append(&out, LOOP_OPENING);
    for (struct text entry; (entry = take_list_item(context, &entries)).length;) {
        if (text_starts_with(entry, TEXT("startLoc")) || text_starts_with(entry, TEXT("endLoc"))) {
            has_location = true;
        } else {
            buffer_separate(&out, kept++);
            buffer_append(&out, entry);
        }
    }
    buffer_string(&out, ">");
    struct text shorter = has_location ? buffer_finish(&out) : NO_TEXT;
    buffer_release(&out);
    return shorter;
}

struct text inlined_attribute(struct scope_renewal *renewal, struct text attribute)
{
    attribute = aliases_resolve(&renewal->document->aliases, attribute);
    /* `tail` promises that the callee leaves this function's stack alone, and now there is more. */
    if (text_is(attribute, "#llvm.tailcallkind<tail>"))
        return TEXT("#llvm.tailcallkind<none>");
    if (text_starts_with(attribute, LOOP_OPENING))
        return without_loop_locations(renewal->document->context, attribute);
    return with_new_scopes(renewal, attribute);
}

bool op_may_hide_alias_scope(const struct document *document, const struct op *op)
{
    return !op_has_regions(op) && (text_find(op_name(document, op)->text, TEXT("scope.decl")) ||
                                   text_find(op_text(op), TEXT("alias_scope")));
}
