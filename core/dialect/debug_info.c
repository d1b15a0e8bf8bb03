#include "core/dialect/debug_info.h"

#include "core/syntax/grammar.h"
#include "core/syntax/locations.h"

/* The attribute of `loc(fused<attribute>[...])`, or no text. */
static struct text fused_attribute(struct document *document, struct text location)
{
    struct lexer lexer;
    lexer_init(&lexer, document->context, location);
    if (!lexer_accept_keyword(&lexer, "loc") || !lexer_accept(&lexer, '('))
        return NO_TEXT;
    if (lexer.kind == TOKEN_ALIAS) {
        lexer_init(&lexer, document->context,
                   aliases_resolve(&document->aliases, lexer_text(&lexer)));
        if (!lexer_accept_keyword(&lexer, "loc") || !lexer_accept(&lexer, '('))
            return NO_TEXT;
    }
    return lexer_accept_keyword(&lexer, "fused") && lexer_accept(&lexer, '<')
               ? aliases_resolve(&document->aliases, lexer_text(&lexer))
               : NO_TEXT;
}

bool op_subprogram(struct document *document, const struct op *function,
                   struct subprogram *subprogram)
{
    const struct region *body = op_region_outlines(function);
    if (!body || body->next || body->end == function->end)
        return false;
    struct lexer lexer;
    lexer_init(&lexer, document->context, text_between(body->end, function->end));
    struct text location = next_trailing_location(&lexer);
    struct text attribute = location.start ? fused_attribute(document, location) : NO_TEXT;
    const struct text opening = TEXT("#llvm.di_subprogram<");
    if (!text_starts_with(attribute, opening))
        return false;
    struct text entries = text_between(attribute.start + opening.length, text_end(attribute) - 1);
    *subprogram = (struct subprogram){0};
    for (struct text entry; (entry = take_list_item(document->context, &entries)).start;) {
        lexer_init(&lexer, document->context, entry);
        bool is_recursive = lexer_accept_keyword(&lexer, "recId");
        if ((!is_recursive && !lexer_accept_keyword(&lexer, "id")) || !lexer_accept(&lexer, '='))
            continue;
        const char *start = lexer.start;
        if (lexer_accept_keyword(&lexer, "distinct") && lexer.kind == '[' && skip_brackets(&lexer))
            subprogram->ids[is_recursive] = lexer_since(&lexer, start);
    }
    if (!subprogram->ids[1].start && !text_holds_place(location, attribute.start))
        subprogram->first_place = attribute.start;
    for (const char *first = document->root->start;
         subprogram->first_place > first && subprogram->first_place[-1] != '\n';)
        subprogram->first_place--;
    return subprogram->ids[0].start != NULL;
}
