/* Converts the numbers of literals and of the resources that they name. */
#include "core/convert/internal.h"
#include "core/data/numerals.h"
#include "core/ir/resources.h"
#include "core/syntax/quoting.h"

enum {
    LONGEST_HELD_DATA = 16 << 10 /* longer text is made as it is printed */
};

/* A literal that names a blob whose numbers change. */
struct resource_use {
    const struct resource *blob;
    struct recoding recoding;
    struct text copy;                 /* the literal for a converted copy of the blob */
    const struct resource_use *older; /* that has one too */
};

static bool convert_alike(const struct resource_use *a, const struct resource_use *b)
{
    return number_types_equal(a->recoding.from.type, b->recoding.from.type) &&
           number_types_equal(a->recoding.type, b->recoding.type);
}

/* Text that a record has made up has no place of its own. */
static const char *place_of(const struct conversion *conversion,
                            const struct substitution_site *site, struct text text)
{
    return source_holds(conversion->document->source, text.start)
               ? text.start
               : op_place(conversion->document, site->op);
}

static _Noreturn void fail_data(const struct conversion *conversion,
                                const struct substitution_site *site, struct typed_literal typed,
                                const char *reason)
{
    const struct converted_type *type =
        converted_type_of((struct conversion *)conversion, typed.type);
    fail_at(conversion->context, place_of(conversion, site, typed.literal),
            "this data cannot have the type '%.*s': %s", TEXT_SHOWN(type->new), reason);
}

void require_clamping(const struct conversion *conversion, const char *place,
                      const struct recoding *recoding, struct misfit misfit)
{
    if (misfit.fit == FIT_IMPOSSIBLE || !conversion->clamps)
        fail_at(conversion->context, place, "%s%s",
                misfit_describe(conversion->context, recoding, misfit),
                misfit.fit == FIT_IMPOSSIBLE ? ""
                                             : "; --clamp gives it the nearest value that fits");
}

/* One weight among others may become zero, but an epsilon stands alone. */
static struct recoding checked_recoding(struct conversion *conversion,
                                        const struct substitution_site *site,
                                        struct typed_literal typed, struct data data,
                                        struct tensor_type to)
{
    struct recoding recoding =
        recoding_of(data, to.number, data.encoding == ENCODING_LIST ? ENCODING_LIST : ENCODING_HEX);
    struct misfit misfit = recoding_check(&recoding);
    if (misfit.fit == FIT_OK || (misfit.fit == FIT_VANISHES && !data_is_splat(data, to.is_complex)))
        return recoding;
    require_clamping(conversion, place_of(conversion, site, typed.literal), &recoding, misfit);
    recoding.keeps_nonzero = data_is_splat(data, to.is_complex);
    return recoding;
}

/* Resources */

/* For a blob that is also needed as it is. */
static struct text copy_blob(struct conversion *conversion, struct resource_use *use)
{
    struct context *context = conversion->context;
    const struct resource_use *newest = map_get(&conversion->copied_blobs, use->blob);
    for (const struct resource_use *other = newest; other; other = other->older)
        if (convert_alike(other, use))
            return other->copy;
    struct buffer stem = {.context = context};
    buffer_append(&stem, unquote(context, use->blob->key));
    buffer_byte(&stem, '_');
    append_number_type(&stem, use->recoding.type);
    struct text key =
        quoted_if_needed(context, rewriter_define_blob(conversion->rewriter, buffer_finish(&stem),
                                                       &use->recoding.deferred));
    use->older = newest;
    map_put(context, &conversion->copied_blobs, use->blob, use);
    return use->copy = arena_format(context, "dense_resource<%.*s>", (int)key.length, key.start);
}

static struct text convert_resource(struct conversion *conversion, struct substitution_site *site,
                                    struct typed_literal typed, struct tensor_type from,
                                    struct tensor_type to)
{
    struct context *context = conversion->context;
    site->is_particular = true;
    if (!site->is_alias &&
        (!site->is_own_text || map_get(&conversion->resource_uses, typed.literal.start)))
        return typed.literal;
    const struct resource *blob =
        resource_find(conversion->document, literal_contents(typed.literal));
    struct data data;
    if (!blob)
        fail_data(conversion, site, typed,
                  "its blob is not here; put --weights-from PATH --then before this edit");
    struct text value = resource_value(context, blob);
    if (!data_of_blob(value, from, &data))
        fail_data(conversion, site, typed, "its blob has another size than its type says");
    struct resource_use *use = ARENA_NEW(context, struct resource_use);
    *use = (struct resource_use){blob,
                                 .recoding = checked_recoding(conversion, site, typed, data, to)};
    recoding_make_blob(&use->recoding, blob_alignment(value));
    if (site->is_alias)
        return copy_blob(conversion, use);
    map_put(context, &conversion->resource_uses, typed.literal.start, use);
    return typed.literal;
}

/* Calls `visit` for each literal of a resource in the converted ops. `use` is null for one whose
 * numbers stay. */
static void visit_resources(struct conversion *conversion, struct map *verdicts,
                            void (*visit)(struct conversion *conversion, struct map *verdicts,
                                          struct op *op, struct text literal,
                                          struct resource_use *use))
{
    text_vector pieces = {0};
    for (size_t i = 0; i < conversion->roots.count; i++) {
        FOR_EACH_NESTED_OP (op, conversion->roots.items[i]) {
            pieces.count = 0;
            op_own_text(conversion->document, op, &pieces);
            for (size_t j = 0; j < pieces.count; j++) {
                struct scanner scanner = scanner_of(conversion->context, pieces.items[j]);
                while (scanner_next(&scanner, LEXEME_ELEMENTS)) {
                    const char *start = scanner.text.start;
                    if (scanner_take_resource_key(&scanner).start && scanner_accept(&scanner, '>'))
                        visit(conversion, verdicts, op, text_between(start, scanner.at),
                              map_get(&conversion->resource_uses, start));
                }
            }
        }
    }
    VECTOR_RELEASE(conversion->context, &pieces);
}

/* A blob changes in place if all that name it agree. Its verdict is then their use, and otherwise
 * the conversion. */
static void judge_blob(struct conversion *conversion, struct map *verdicts, struct op *op,
                       struct text literal, struct resource_use *use)
{
    (void)op;
    const struct resource *blob = resource_find(conversion->document, literal_contents(literal));
    void **verdict = blob ? map_place(conversion->context, verdicts, blob, 0) : NULL;
    if (verdict && *verdict != conversion)
        *verdict = use && (!*verdict || convert_alike(*verdict, use)) ? (void *)use : conversion;
}

static void convert_blob(struct conversion *conversion, struct map *verdicts, struct op *op,
                         struct text literal, struct resource_use *use)
{
    struct rewriter *rewriter = conversion->rewriter;
    void *verdict = use ? map_get(verdicts, use->blob) : NULL;
    if (verdict == conversion) {
        rewriter_sweep(rewriter, 0, literal);
        rewriter_replace_text(rewriter, op, literal, copy_blob(conversion, use));
    } else if (verdict) {
        rewriter_replace_data(rewriter, conversion->document->root,
                              resource_value(conversion->context, use->blob),
                              &use->recoding.deferred);
        map_put(conversion->context, verdicts, use->blob, NULL);
    }
}

void convert_resources(struct conversion *conversion, const struct interner *shared_keys)
{
    struct map verdicts = {0};
    for (size_t i = 0; i < shared_keys->entries.count; i++) {
        const struct resource *blob =
            resource_find(conversion->document, shared_keys->entries.items[i].text);
        if (blob)
            map_put(conversion->context, &verdicts, blob, conversion);
    }
    visit_resources(conversion, &verdicts, judge_blob);
    visit_resources(conversion, &verdicts, convert_blob);
    map_release(conversion->context, &verdicts);
}

/* Literals */

/* A number is a tensor without a shape. */
static bool read_type(struct text text, struct tensor_type *type)
{
    *type = (struct tensor_type){number_type_of(text), false, NO_TEXT, 1};
    return type->number.kind != NUMBER_NONE || tensor_type_of(NULL, text, type);
}

/* The literal with the recoding in place of its data. */
static struct text respell(struct conversion *conversion, struct substitution_site *site,
                           struct text literal, struct recoding recoding, struct tensor_type type)
{
    struct context *context = conversion->context;
    struct text data = recoding.from.text;
    struct buffer out = {.context = context};
    bool is_hex = recoding.encoding == ENCODING_HEX;
    if (is_hex && type.number.width == 1 && *literal.start == 'd') {
        struct text digits = recoding_text(context, &recoding);
        buffer_string(&out, "dense<");
        append_list(&out, (struct data){type.number, ENCODING_HEX, digits, recoding.from.count},
                    type);
        buffer_byte(&out, '>');
        return buffer_finish(&out);
    }
    if (site->is_own_text && data.length > LONGEST_HELD_DATA && *literal.start == 'd') {
        recoding_make_dense(&recoding);
        site->deferred = arena_copy(context, &recoding, 1, sizeof recoding);
        return literal;
    }
    buffer_append(&out, text_between(literal.start, data.start));
    append_deferred(&out, &recoding.deferred);
    buffer_append(&out, text_between(text_end(data), text_end(literal)));
    if (!text_equal(buffer_text(&out), literal))
        return buffer_finish(&out);
    buffer_release(&out);
    return literal;
}

struct text convert_literal(struct conversion *conversion, struct substitution_site *site,
                            struct typed_literal typed)
{
    const struct converted_type *type = converted_type_of(conversion, typed.type);
    bool is_elements = typed.kind == LITERAL_ELEMENTS;
    struct text contents = is_elements ? literal_contents(typed.literal) : typed.literal;
    struct tensor_type from;
    struct tensor_type to;
    if (text_is(contents, "__elided__") || !read_type(type->old, &from))
        return typed.literal;
    struct data data = data_of_list(from.number, is_elements ? TEXT("") : contents);
    bool is_resource = text_starts_with(typed.literal, TEXT("dense_"));
    if (!read_type(type->new, &to) || from.is_complex != to.is_complex ||
        (is_elements && !to.shape.start))
        fail_data(conversion, site, typed, "its numbers do not convert to that");
    if (is_elements && !is_resource && !data_of_elements(typed.literal, from, &data))
        fail_data(conversion, site, typed, "it does not suit the type that it has");
    bool is_splat =
        !is_elements || (*typed.literal.start == 'd' && !is_resource &&
                         data.count == 1U + from.is_complex && !text_has(contents, '['));
    if (!is_splat && !shapes_equal(from.shape, to.shape))
        fail_data(conversion, site, typed, "it has another shape");
    struct text literal = typed.literal;
    if (!number_types_equal(from.number, to.number))
        literal = is_resource ? convert_resource(conversion, site, typed, from, to)
                              : respell(conversion, site, literal,
                                        checked_recoding(conversion, site, typed, data, to), to);
    if (!is_elements && to.shape.start)
        return arena_format(conversion->context, "dense<%.*s>", (int)literal.length, literal.start);
    if (!is_elements && is_boolean(to.number) && byte_is(*literal.start, BYTE_LETTER))
        return text_is(literal, "true") ? TEXT("1") : TEXT("0"); /* its type follows */
    return literal;
}
