/* Merges what the instances of a table say about it. */
#include "core/link/linker.h"
#include "core/syntax/quoting.h"

/* A string among the words is a name, as in `firrtl.circuit "Top"`. */
uint32_t class_of_header(struct module *module, const struct op *table)
{
    struct context *context = module->document->context;
    struct buffer words = {.context = context};
    struct lexer lexer;
    lexer_init(&lexer, context, text_between(table->start, op_regions(table)->start));
    bool has_words = !op_written_record(module->document, table)->is_complete;
    for (lexer_next(&lexer); has_words && lexer.kind != TOKEN_END;) {
        if (lexer.kind == '{' && skip_brackets(&lexer))
            continue;
        if (lexer.kind != TOKEN_STRING && lexer.kind != TOKEN_SYMBOL &&
            !lexer_at_keyword(&lexer, "attributes") && !lexer_at_keyword(&lexer, "public")) {
            buffer_append(&words, lexer_text(&lexer));
            buffer_byte(&words, ' ');
        }
        lexer_next(&lexer);
    }
    buffer_extend(&words, 0);
    return class_of_text(module->classifier, buffer_finish(&words));
}

struct stated {
    struct member *member;
    struct named_attribute entry;
};

static uint32_t class_of_value(struct stated stated)
{
    return class_of_text(stated.member->module->classifier,
                         stated.entry.value.start ? stated.entry.value : TEXT("unit"));
}

static const char *place_of(struct stated stated)
{
    return source_holds(stated.member->module->document->source, stated.entry.key.start)
               ? stated.entry.key.start
               : member_place(stated.member);
}

/* The string that starts a table's custom form; no text if none does. */
static struct text name_in_string(struct context *context, const struct op *table)
{
    struct lexer lexer;
    lexer_init(&lexer, context, op_text(table));
    lexer_next(&lexer);
    return lexer.kind == TOKEN_STRING ? unquote(context, lexer_text(&lexer)) : NO_TEXT;
}

/* As the targets of FIRRTL's annotations do, a string may hold the name of its table. */
static void check_may_move(struct context *context, struct stated stated,
                           const struct member *keeper)
{
    struct text name = name_in_string(context, stated.member->op);
    if (name.length && stated.entry.value.start && text_find(stated.entry.value, name) &&
        !text_equal(name, name_in_string(context, keeper->op)))
        fail_with_note(
            context, place_of(stated), member_place(keeper), "it would go here",
            "this attribute may name '%.*s', which the result is not called; give the two one name",
            TEXT_SHOWN(name));
}

static void merge_attributes(struct linker *linker, struct interner *keys, struct member *member,
                             struct attribute_list list)
{
    struct table *table = member->instance->table;
    for (size_t i = 0; i < list.count; i++) {
        struct stated stated = {member, list.items[i]};
        struct text key = unquote(linker->context, stated.entry.key);
        if (text_is(key, "sym_name") || text_is(key, "sym_visibility"))
            continue;
        struct interned *entry = intern_entry(linker->context, keys, key);
        const struct stated *earlier = entry->data;
        if (earlier && class_of_value(*earlier) != class_of_value(stated))
            fail_with_note(
                linker->context, place_of(stated), place_of(*earlier), "the other is here",
                "the attribute '%.*s' contradicts that of an earlier file", TEXT_SHOWN(key));
        if (earlier)
            continue;
        entry->data = arena_copy(linker->context, &stated, 1, sizeof stated);
        if (member == table->keeper)
            continue;
        check_may_move(linker->context, stated, table->keeper);
        VECTOR_PUSH(linker->context, &table->attributes,
                    (struct added_attribute){member->module, stated.entry});
    }
}

static void check_words(struct linker *linker, struct member *keeper, struct member *member)
{
    if (member->holder && !((keeper->op->flags | member->op->flags) & OP_GENERIC) &&
        class_of_header(keeper->module, keeper->op) != class_of_header(member->module, member->op))
        fail_with_note(linker->context, member_place(member), member_place(keeper),
                       "the other is here",
                       "this symbol table contradicts that of an earlier file");
}

void merge_headers(struct linker *linker, struct table *table)
{
    struct interner keys = {0};
    for (size_t i = 0; i < table->instances.count; i++) {
        struct member *member = table->instances.items[i];
        if (!member->is_needed)
            continue;
        if (table->keeper)
            check_words(linker, table->keeper, member);
        else
            table->keeper = member;
        if (!member->op->parent || table->instances.count == 1)
            continue;
        const struct record *record = op_written_record(member->module->document, member->op);
        merge_attributes(linker, &keys, member, record->properties);
        merge_attributes(linker, &keys, member, record->attributes);
    }
    interner_release(linker->context, &keys);
}
