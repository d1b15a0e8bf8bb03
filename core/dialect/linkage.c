#include "core/dialect/linkage.h"

#include "core/dialect/conventions.h"
#include "core/dialect/function_type.h"
#include "core/dialect/initializers.h"
#include "core/syntax/literals.h"
#include "core/syntax/quoting.h"

enum {
    SAYS_PRIVATE = 1 << 0,
    SAYS_INTERNAL = 1 << 1, /* and so it is no declaration */
    SAYS_WEAK = 1 << 2,
    SAYS_COPIED = 1 << 3,
    SAYS_APPENDING = 1 << 4,
    SAYS_EXTERN = 1 << 5,
    SAYS_CONSTANT = 1 << 6,
    SAYS_MUTABLE = 1 << 7,
    HAS_VALUE = 1 << 8,
    HAS_SIGNATURE = 1 << 9,
};

/* Keywords, which are also the words in a linkage or a visibility, and the keys of attributes. */
static const struct {
    unsigned meaning;
    const char *words, *keys;
} vocabulary[] = {
    {SAYS_PRIVATE, "private", ""},
    {SAYS_INTERNAL, "internal static", "static_specifier"},
    {SAYS_WEAK, "weak weak_odr linkonce linkonce_odr common", ""},
    {SAYS_COPIED, "available_externally", ""},
    {SAYS_APPENDING, "appending", ""},
    {SAYS_EXTERN, "extern extern_weak", "extern_specifier"},
    {SAYS_CONSTANT, "constant const", "constant const_specifier"},
    {SAYS_MUTABLE, "mutable", "is_mutable"},
    {HAS_VALUE, "", "value initial_value initVal"},
    {HAS_SIGNATURE, "", "function_type module_type portTypes"},
};

static const char linkage_keys[] = "sym_visibility linkage llvm.linkage linkName";
static const char type_keys[] = "module_type portTypes global_type alias_type type";

static const char *const namespace_words[] = {"circuit", "module",  "namespace",
                                              "package", "program", "scope"};

/* Their globals are constant unless they say otherwise. */
static const char immutable_dialects[] = "ml_program util vm";

static bool is_one_of(struct text word, const char *words)
{
    for (struct text rest = text_from(words); rest.length;)
        if (text_equal(text_take_word(&rest), word))
            return true;
    return false;
}

static unsigned meaning_of(struct text word, bool is_key)
{
    for (size_t i = 0; i < COUNT_OF(vocabulary); i++)
        if (is_one_of(word, is_key ? vocabulary[i].keys : vocabulary[i].words))
            return vocabulary[i].meaning;
    return 0;
}

static struct text dialect_of(const struct document *document, const struct op *op)
{
    struct text name = op_name(document, op)->text;
    const char *dot = text_find(name, TEXT("."));
    return dot ? text_between(name.start, dot) : name;
}

/* What the text of a symbol shows. */
struct header {
    unsigned says;
    struct text signature, type; /* of custom form */
};

static void pass_token(struct lexer *lexer)
{
    if (lexer->kind >= TOKEN_END || !text_has(TEXT("([{<"), (char)lexer->kind) ||
        !skip_brackets(lexer))
        lexer_next(lexer);
}

/* As in `#ml_program.extern<...>`. */
static unsigned meaning_of_value(const char *value)
{
    bool is_extern =
        *value == '#' && text_ends_with(text_between(value, suffix_end(value)), TEXT(".extern"));
    return is_extern ? SAYS_EXTERN : HAS_VALUE;
}

/* Whatever is not known to leave a global without a value may give it one. */
static void read_global(struct lexer *lexer, struct header *header)
{
    while (lexer->kind != TOKEN_END && !read_location(lexer).start) {
        struct lexer next = lexer_peek(lexer);
        if (lexer->kind == ':') {
            *lexer = next;
            if (skip_type(lexer) && !header->type.start)
                header->type = lexer_since(lexer, next.start);
            continue;
        }
        if (lexer_at_keyword(lexer, "constant"))
            header->says |= SAYS_CONSTANT;
        else if (lexer->kind == '(' && next.kind != ')')
            header->says |= meaning_of_value(next.start);
        else if (lexer->kind != '(' && lexer->kind != '{' &&
                 !is_one_of(lexer_text(lexer), "attributes target"))
            header->says |= HAS_VALUE;
        pass_token(lexer);
    }
}

/* Parentheses after the name hold a signature, unless they hold a literal or a type follows them.
 */
static void read_after_name(struct lexer *lexer, struct header *header)
{
    struct header global = *header;
    struct lexer ahead = *lexer;
    read_global(&ahead, &global);
    if (lexer->kind == '<')
        pass_token(lexer);
    ahead = lexer_peek(lexer);
    if (lexer->kind != '(' || global.type.start || literal_kind_at(&ahead) != LITERAL_OTHER) {
        *header = global;
        return;
    }
    const char *start = lexer->start;
    pass_token(lexer);
    if (lexer_accept(lexer, TOKEN_ARROW) && (lexer->kind == '(' || !skip_type(lexer)))
        pass_token(lexer);
    header->signature = lexer_since(lexer, start);
    header->says |= HAS_SIGNATURE;
}

/* In an op that nothing describes, any attribute may be a value. */
static void read_attributes(struct document *document, const struct op *op,
                            struct attribute_list list, struct header *header)
{
    for (size_t i = 0; i < list.count; i++) {
        struct text key = unquote(document->context, list.items[i].key);
        struct text value = list.items[i].value;
        value = value.start ? aliases_resolve(&document->aliases, value) : TEXT("unit");
        unsigned meaning = meaning_of(key, true);
        if (is_one_of(key, linkage_keys)) {
            const char *open = text_find_last(value, '<');
            struct text word = open ? text_between(open + 1, text_end(value) - 1) : value;
            header->says |= meaning_of(unquote(document->context, text_trim(word)), false);
        } else if (meaning == HAS_VALUE ||
                   (!meaning && !op_name(document, op)->definition && !text_is(key, "sym_name") &&
                    !is_one_of(key, type_keys))) {
            header->says |= meaning_of_value(value.start);
        } else if (!text_is(value, "false")) {
            header->says |= meaning;
        }
    }
}

/* A function's record is not decoded for nothing. */
static struct header read_header(struct document *document, const struct op *op)
{
    struct header header = {0};
    const struct region *body = op_region_outlines(op);
    struct text head = text_between(op->start, body ? body->start : op->end);
    if (!(op->flags & OP_GENERIC)) {
        struct lexer lexer;
        lexer_init(&lexer, document->context, head);
        const char *name = op->start + op_extra(op)->symbol_offset;
        for (lexer_next(&lexer); lexer.start < name && lexer.kind != TOKEN_END; pass_token(&lexer))
            if (lexer.kind == TOKEN_IDENTIFIER || lexer.kind == TOKEN_STRING)
                header.says |= meaning_of(unquote(document->context, lexer_text(&lexer)), false);
        if (lexer_accept(&lexer, TOKEN_SYMBOL) &&
            !(body && op_has_trait(document, op, TRAIT_FUNCTION)))
            read_after_name(&lexer, &header);
    }
    if (op->flags & OP_GENERIC || text_has(head, '{')) {
        const struct record *record = op_written_record(document, op);
        read_attributes(document, op, record->properties, &header);
        read_attributes(document, op, record->attributes, &header);
        for (struct text keys = text_from(type_keys); keys.length && !header.type.start;) {
            const struct named_attribute *entry =
                record_attribute(document->context, record, text_take_word(&keys));
            header.type = entry ? entry->value : NO_TEXT;
        }
    }
    header.says |= op_has_trait(document, op, TRAIT_FUNCTION) ? HAS_SIGNATURE : 0;
    return header;
}

/* Custom form may write a body that has no ops as `{}`. */
static bool has_body(const struct document *document, const struct op *op)
{
    return op_has_regions(op) &&
           (op_lazy_body(op) || op_regions(op)->first ||
            (!(op->flags & OP_GENERIC) && !name_has_word(op_name(document, op)->text, "extern")));
}

/* A private global without a value is another module's in `memref`, and so in the dialects that
 * nothing describes. In the others it is storage of its own. */
static bool is_declaration(struct document *document, const struct op *op, struct header header)
{
    const struct op_name *name = op_name(document, op);
    if (has_body(document, op) || header.says & HAS_SIGNATURE)
        return !has_body(document, op);
    if (header.says & (HAS_VALUE | SAYS_EXTERN))
        return !(header.says & HAS_VALUE);
    if (!header.type.start || header.says & (SAYS_INTERNAL | SAYS_WEAK) ||
        symbol_initializers(document, op))
        return false;
    return !(header.says & SAYS_PRIVATE) || !name->definition ||
           text_is(name->text, "memref.global");
}

static bool may_be_mutable(struct document *document, const struct op *op, struct header header)
{
    bool has_value = header.says & HAS_VALUE || has_body(document, op);
    if (header.says & HAS_SIGNATURE)
        return false;
    if (header.says & SAYS_MUTABLE || symbol_initializers(document, op))
        return true;
    if (header.says & SAYS_CONSTANT || is_one_of(dialect_of(document, op), immutable_dialects))
        return !has_value;
    return header.type.start || (!op_name(document, op)->definition && !op_has_regions(op));
}

struct linked_symbol symbol_linkage(struct document *document, const struct op *symbol)
{
    struct header header = read_header(document, symbol);
    enum linkage linkage = is_declaration(document, symbol, header)       ? LINKAGE_DECLARED
                           : header.says & (SAYS_PRIVATE | SAYS_INTERNAL) ? LINKAGE_PRIVATE
                           : header.says & SAYS_WEAK                      ? LINKAGE_WEAK
                           : header.says & SAYS_COPIED                    ? LINKAGE_COPIED
                                                                          : LINKAGE_PUBLIC;
    return (struct linked_symbol){linkage, may_be_mutable(document, symbol, header),
                                  header.says & SAYS_APPENDING};
}

/* Without the names of arguments, their attributes and their locations. A port, which has a
 * direction before its name, keeps that name. The results come to stand in parentheses. */
static void append_signature(struct buffer *out, struct text signature)
{
    struct lexer lexer;
    lexer_init(&lexer, out->context, signature);
    bool needs_closing = false;
    for (int previous = 0; lexer.kind != TOKEN_END;) {
        int kind = lexer.kind;
        const char *start = lexer.start;
        bool is_port = kind == TOKEN_VALUE && previous == TOKEN_IDENTIFIER;
        if (kind == TOKEN_VALUE && !is_port && lexer_peek(&lexer).kind == ':') {
            lexer_next(&lexer);
            lexer_next(&lexer);
        } else if (kind == '{') {
            pass_token(&lexer);
        } else if (!read_location(&lexer).start) {
            if (kind == '<')
                pass_token(&lexer);
            else
                lexer_next(&lexer);
            buffer_append(out, lexer_since(&lexer, start + is_port));
            buffer_string(out, kind == TOKEN_ARROW && lexer.kind != '(' ? "(" : " ");
            needs_closing |= kind == TOKEN_ARROW && lexer.kind != '(';
        }
        previous = kind;
    }
    buffer_string(out, needs_closing ? ")" : text_find(signature, TEXT("->")) ? "" : "->()");
}

static struct text written_type(struct document *document, const struct op *op)
{
    struct context *context = document->context;
    const struct record *record = op_written_record(document, op);
    struct header header = read_header(document, op);
    struct buffer out = {.context = context};
    struct function_type type;
    if (function_type_of(document, record, &type)) {
        struct text spelled = function_type_spelling(context, &type);
        VECTOR_RELEASE(context, &type.inputs);
        VECTOR_RELEASE(context, &type.results);
        if (type.is_llvm)
            return spelled;
        append_signature(&out, spelled);
        return buffer_finish(&out);
    }
    for (struct text keys = text_from(type_keys); record->is_complete && keys.length;) {
        const struct named_attribute *entry =
            record_attribute(context, record, text_take_word(&keys));
        if (entry && entry->value.start)
            return entry->value;
    }
    struct text signature =
        record->spelling->signature.start ? record->spelling->signature : header.signature;
    if (!(header.says & HAS_SIGNATURE) || !signature.start)
        return header.type;
    append_signature(&out, signature);
    return buffer_finish(&out);
}

/* Inside one of LLVM's types, the others may go without their `!llvm.`. */
struct text symbol_link_type(struct document *document, const struct op *symbol)
{
    struct text type = written_type(document, symbol);
    if (!type.start)
        return NO_TEXT;
    struct buffer canonical = {.context = document->context};
    struct buffer out = {.context = document->context};
    append_canonical(&canonical, &document->aliases, type, 0, symbol->start);
    const struct named_attribute *space = record_attribute(
        document->context, op_written_record(document, symbol), TEXT("addr_space"));
    if (space && space->value.start && *space->value.start != '0')
        append_canonical(&canonical, &document->aliases, space->value, 0, symbol->start);
    buffer_append(&out, dialect_of(document, symbol));
    buffer_byte(&out, ' ');
    struct text prefix = TEXT("!llvm.");
    for (struct text rest = buffer_text(&canonical); rest.length;) {
        bool is_prefix = text_starts_with(rest, prefix);
        buffer_append(&out,
                      is_prefix || *rest.start == ' ' ? NO_TEXT : (struct text){rest.start, 1});
        rest = text_after(rest, is_prefix ? prefix.length : 1);
    }
    buffer_release(&canonical);
    return buffer_finish(&out);
}

/* An external module of hardware names what it stands for in its attributes. */
bool is_declared_by_type_alone(struct document *document, const struct op *declaration)
{
    struct text name = op_name(document, declaration)->text;
    return op_has_trait(document, declaration, TRAIT_FUNCTION) || name_has_word(name, "func") ||
           (op_name(document, declaration)->has_format && name_has_word(name, "global"));
}

bool op_is_namespace(struct document *document, const struct op *op)
{
    const struct op_name *name = op_name(document, op);
    if (name->traits & TRAIT_SYMBOL_TABLE)
        return !name_has_word(name->text, "class");
    bool is_named_so = false;
    for (size_t i = 0; i < COUNT_OF(namespace_words); i++)
        is_named_so |= name_has_word(name->text, namespace_words[i]);
    if (!is_named_so || name->traits & TRAIT_ISOLATED || !op_regions(op)->first ||
        op_is_function(document, op))
        return false;
    FOR_EACH_OP (inner, op_regions(op)->first)
        if (op_is_symbol(inner))
            return true;
    return false;
}

enum repetition op_repetition(const struct document *document, const struct op *op)
{
    struct text name = op_name(document, op)->text;
    return text_is(name, "llvm.module_flags") ? REPETITION_IS_INVALID
           : is_one_of(name, "llvm.mlir.global_ctors llvm.mlir.global_dtors") ? REPETITION_COUNTS
                                                                              : REPETITION_OF_FACT;
}
