/* Tells constants, functions, calls and terminators. */
#include "core/dialect/conventions.h"

#include <strings.h>

#include "core/dialect/definition.h"
#include "core/ir/edits.h"
#include "core/ir/prototypes.h"
#include "core/ir/references.h"
#include "core/ir/symbol_table.h"

static bool is_upper(char byte)
{
    return byte >= 'A' && byte <= 'Z';
}

bool name_has_word(struct text name, const char *word)
{
    const char *start = name.start;
    for (const char *at = start; at <= text_end(name); at++) {
        bool is_mark = at == text_end(name) || *at == '.' || *at == '_';
        if (!is_mark && !(at > start && is_upper(*at) && !is_upper(at[-1])))
            continue;
        if ((size_t)(at - start) == strlen(word) && strncasecmp(start, word, strlen(word)) == 0)
            return true;
        start = at + is_mark;
    }
    return false;
}

static bool has_operands(const struct op *op)
{
    for (size_t i = 0; i < op->use_count; i++)
        if (op_uses(op)[i].names_value)
            return true;
    return false;
}

bool op_is_constant(struct document *document, const struct op *op)
{
    const struct op_name *name = op_name(document, op);
    if (op_has_regions(op) || has_operands(op))
        return false;
    /* A file of definitions that is older than the trait does not list it. */
    return name->traits & TRAIT_CONSTANT || name_has_word(name->text, "const") ||
           name_has_word(name->text, "constant");
}

bool op_is_function(struct document *document, const struct op *op)
{
    if (op_has_trait(document, op, TRAIT_FUNCTION))
        return true;
    if (!op_is_symbol(op) || op->result_count || op_is_symbol_table(document, op))
        return false;
    const struct record *record = op_spelled_record(document, op);
    return record->spelling->signature.start ||
           record_attribute(document->context, record, TEXT("function_type"));
}

bool op_can_be_declared(struct document *document, const struct op *op)
{
    return op_has_regions(op) &&
           (op_has_trait(document, op, TRAIT_DECLARABLE) ||
            (!op_name(document, op)->has_format && op_is_function(document, op)));
}

struct text op_callee(struct document *document, const struct op *op)
{
    const struct definition *definition = op_name(document, op)->definition;
    bool is_call = op_has_trait(document, op, TRAIT_CALL);
    if ((!is_call && definition) || op_has_regions(op) || op_is_symbol(op))
        return NO_TEXT;
    bool has_own_key = definition && definition->callee.start;
    struct text leading = is_call && !has_own_key ? op_leading_symbol(document, op) : NO_TEXT;
    if (leading.start && *text_end(leading) == '(')
        return leading;
    struct reference_scan scan = references_in(document->context, op_text(op));
    if (op->flags & OP_GENERIC || has_own_key) {
        const struct named_attribute *callee =
            record_attribute(document->context, op_written_record(document, op),
                             has_own_key ? definition->callee : TEXT("callee"));
        if (callee && callee->value.start)
            scan = references_in(document->context,
                                 aliases_resolve(&document->aliases, callee->value));
        is_call |= callee != NULL;
    }
    while (reference_next(&scan))
        if (scan.kind == REFERENCE_SYMBOL)
            return is_call || (*text_end(scan.text) == '(' &&
                               op_written_record(document, op)->spelling->function_type.start)
                       ? scan.text
                       : NO_TEXT;
    return NO_TEXT;
}

bool op_is_plain_call(struct document *document, const struct op *op)
{
    struct text name = op_name(document, op)->text;
    return op_has_trait(document, op, TRAIT_CALL) ||
           (name.length > 4 && strncasecmp(text_end(name) - 4, "call", 4) == 0);
}

size_t call_argument_count(struct document *document, const struct op *call)
{
    const struct record *record = op_shared_record(document, call);
    if (record->is_complete)
        return record->operand_count;
    const char *open = text_end(op_callee(document, call));
    if (!text_holds_place(op_text(call), open))
        return record->operand_count;
    struct lexer lexer;
    lexer_init(&lexer, document->context, text_between(open, call->end));
    if (lexer.kind != '(' || !skip_brackets(&lexer))
        return record->operand_count;
    size_t count = record->operand_count;
    while (count && use_place(&op_uses(call)[record->operands[count - 1].index]) >= lexer.start)
        count--;
    return count;
}

bool op_is_return(struct document *document, const struct op *op)
{
    const struct op_name *name = op_name(document, op);
    return name->traits & TRAIT_RETURN ||
           (!name->has_format && !op_successor_count(op) && name_has_word(name->text, "return"));
}

static bool says_private(const struct op *op)
{
    struct text head = text_between(op->start, op->start + op_extra(op)->symbol_offset);
    const char *word = text_find(head, TEXT("private"));
    while (word && (word == head.start || byte_is(word[-1], BYTE_SUFFIX) ||
                    byte_is(word[strlen("private")], BYTE_IDENTIFIER)))
        word = text_find(text_between(word + 1, text_end(head)), TEXT("private"));
    return word != NULL;
}

/* LLVM's linkage is spelled like a visibility. */
static bool has_linkage(const struct definition *definition)
{
    for (size_t i = 0; definition && i < definition->variables.count; i++)
        if (text_is(definition->variables.items[i].name, "linkage"))
            return true;
    return false;
}

/* Decoding a global would copy its data, so the words before its name answer where they can. */
bool op_is_private(struct document *document, const struct op *op)
{
    const struct region *body = op_region_outlines(op);
    bool has_no_tail = !body || body->end == op->end;
    if (!(op->flags & OP_GENERIC) && !op_edits(document, op)->record && has_no_tail &&
        !text_find(text_between(op->start, body ? body->start : op->end), TEXT("sym_visibility")))
        return says_private(op) && !has_linkage(op_name(document, op)->definition);
    const struct record *record = op_present_record(document, op);
    const struct named_attribute *entry =
        record_attribute(document->context, record, TEXT("sym_visibility"));
    struct text word = entry                 ? entry->value
                       : record->is_complete ? NO_TEXT
                                             : record->spelling->visibility;
    return text_is(word, "private") || text_is(word, "\"private\"");
}

bool op_is_spelled_like_terminator(struct document *document, const struct op *op)
{
    struct lexer lexer;
    lexer_init(&lexer, document->context, op_text(op));
    do
        lexer_next(&lexer);
    while (lexer.kind == TOKEN_VALUE || lexer.kind == ',' || lexer.kind == TOKEN_ALIAS);
    return lexer.kind == TOKEN_END || lexer.kind == ':' || lexer.kind == '{' ||
           lexer_at_keyword(&lexer, "loc");
}

/* Whether some op of this name has another after it. */
static bool stands_mid_block(struct document *document, const struct op *op)
{
    if (!map_count(&document->mid_block_names)) {
        map_add(document->context, &document->mid_block_names, document->root);
        FOR_EACH_NESTED_OP (other, document->root)
            if (other->next && !((other->flags | other->next->flags) & OP_INSERTED))
                map_add(document->context, &document->mid_block_names,
                        op_name(document, other)->text.start);
    }
    return map_get(&document->mid_block_names, op_name(document, op)->text.start);
}

enum certainty op_ends_block(struct document *document, const struct op *op)
{
    const struct op_name *name = op_name(document, op);
    if (name->traits & TRAIT_TERMINATOR || op_successor_count(op))
        return SURELY;
    const struct op *parent = op_parent(op);
    if (name->definition || op->result_count || op_is_symbol(op) || !parent ||
        op != block_last_live(op->parent) || op_is_symbol_table(document, parent))
        return SURELY_NOT;
    if (op->parent->parent->first->next || op_is_function(document, parent))
        return PRESUMABLY;
    if (parent->flags & OP_GENERIC && op->flags & OP_GENERIC && !op_has_regions(op))
        return stands_mid_block(document, op) ? SURELY_NOT : PRESUMABLY;
    /* Custom form may leave out a terminator that passes nothing on. */
    return !op_has_regions(op) && !stands_mid_block(document, op) &&
                   (parent->result_count || op_is_spelled_like_terminator(document, op))
               ? PRESUMABLY
               : SURELY_NOT;
}
