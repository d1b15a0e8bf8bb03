/* Takes the numbers out of a model that is to be shared. */
#include "core/clone/weight_moves.h"
#include "core/dialect/constraints.h"
#include "core/ir/edits.h"
#include "core/ir/resources.h"
#include "core/syntax/types.h"

enum {
    FEW_FLOATS = 8
};

struct removal {
    struct rewriter *rewriter;
    struct context *context;
    struct document *document;
    struct removal_settings settings;
    struct dependencies of_operations; /* the aliases that ops with exact data name */
    struct map counts;                 /* of the splats of each type */
    const struct op *patched_op;       /* the last that was asked about */
    struct map patched_places;
    size_t kept_sites, kept_numbers;
};

/* What a site holds. */
struct amount {
    size_t count; /* of its numbers; 0 for a splat */
    bool has_floats;
};

/* Neither zero nor one where the type has room, and different for each index as long as it has.
 * Floats fill the binades below one, as trained weights do. */
static struct text nth_number(struct context *context, struct number_type type, size_t index)
{
    if (is_boolean(type))
        return text_from(index % 2 ? "false" : "true");
    if (type.kind != NUMBER_FLOAT && type.width < 3)
        return text_from(index % 2 || type.width < 2 ? "0" : "1");
    if (type.kind != NUMBER_FLOAT)
        return arena_format(context, "%zu",
                            2 + index %
                                    (((size_t)1 << (type.width < 32 ? type.width - 1 : 31)) - 2));
    size_t steps = (size_t)1 << (type.mantissa_width < 20 ? type.mantissa_width : 20);
    size_t binades = type.width >= 16 ? 12 : type.width >= 8 ? 2 : 1;
    size_t step = index / binades % steps;
    double number = (1 + (double)step / (double)steps) / (double)((size_t)2 << index % binades);
    return arena_format(context, "%.9e", number);
}

/* No text for elements that are no numbers. */
static struct text splat_for(struct removal *removal, const struct data_site *site)
{
    struct context *context = removal->context;
    struct tensor_type type;
    if (!tensor_type_of(&removal->document->aliases, site->type, &type))
        return NO_TEXT;
    size_t kind =
        (size_t)type.number.width << 8 | type.number.mantissa_width << 1 | type.is_complex;
    struct text number = nth_number(context, type.number,
                                    (*map_place_size(context, &removal->counts, removal, kind))++);
    return type.is_complex ? arena_format(context, "dense<(%s, %s)>", number.start, number.start)
                           : arena_format(context, "dense<%s>", number.start);
}

/* A run may be a part of a type, so equal runs get equal stand-ins. */
static struct text blank_run(struct context *context, const struct data_site *site)
{
    struct buffer out = {.context = context};
    const char *copied = site->literal.start;
    struct scanner scanner = scanner_of(context, site->literal);
    while (scanner_next(&scanner, LEXEME_NUMBER)) {
        bool is_float = is_float_of_run(site, scanner);
        if (!is_float && site->float_count)
            continue;
        struct text gap = text_between(copied, scanner.text.start);
        gap.length -= text_ends_with(gap, TEXT("-"));
        buffer_append(&out, gap);
        buffer_string(&out, is_float ? "0.5" : "1");
        copied = scanner.at;
    }
    buffer_append(&out, text_between(copied, text_end(site->literal)));
    return buffer_finish(&out);
}

static struct amount amount_at(struct removal *removal, const struct data_site *site)
{
    struct tensor_type type;
    struct data data;
    if (site->kind == SITE_RUN)
        return (struct amount){site->float_count ? site->float_count
                                                 : text_count(site->literal, ',') + 1,
                               site->float_count != 0};
    if (site->kind == SITE_RESOURCE && !site->blob)
        return (struct amount){0};
    if (!read_site(removal->document, site, &type, &data))
        return (struct amount){site->size / 8,
                               tensor_type_of(&removal->document->aliases, site->type, &type) &&
                                   type.number.kind == NUMBER_FLOAT};
    bool is_splat = *site->literal.start == 'd' && data_is_splat(data, type.is_complex);
    return (struct amount){is_splat ? 0 : data.count, type.number.kind == NUMBER_FLOAT};
}

static bool is_patched_at(struct removal *removal, const struct op *op, const char *place)
{
    if (removal->patched_op != op) {
        removal->patched_op = op;
        map_clear(&removal->patched_places);
        for (const struct patch *patch = op_edits(removal->document, op)->patches; patch;
             patch = patch->older)
            map_add(removal->context, &removal->patched_places, patch->original.start);
    }
    return map_get(&removal->patched_places, place) != NULL;
}

/* A converted copy of a blob or of an alias is written as it was made. The stand-in of a run would
 * bring back the old types of its numbers. */
static bool is_out_of_reach(struct removal *removal, const struct data_site *site)
{
    if (site->alias)
        return site->is_edited;
    if (site->kind == SITE_RESOURCE)
        return site->is_edited && is_patched_at(removal, site->op, site->literal.start);
    if (site->kind != SITE_RUN || !text_has(site->literal, ':'))
        return false;
    struct scanner scanner = scanner_of(removal->context, site->literal);
    while (scanner_next(&scanner, LEXEME_NUMBER | LEXEME_WORD))
        if (is_patched_at(removal, site->op, scanner.text.start))
            return true;
    return false;
}

/* The integers of an op with operands say how it computes. Its verifier may read its floats too, so
 * those are never elided. */
static void visit(struct removal *removal, struct data_site *site)
{
    struct amount amount = amount_at(removal, site);
    bool is_of_operation = site->op ? has_exact_data(removal->document, site->op)
                                    : map_get(&removal->of_operations.members, site->alias) != NULL;
    bool is_large =
        (site->size >= removal->settings.least_size &&
         (site->blob || site->kind != SITE_RESOURCE)) ||
        (removal->settings.takes_few_floats && amount.has_floats && amount.count > FEW_FLOATS);
    if (is_large && is_of_operation && !amount.has_floats) {
        warn_of_kept_data(removal->document, site,
                          !site->op             ? "an op that is no constant has it"
                          : site->op->use_count ? "it is no constant"
                                                : "other ops depend on these numbers");
    } else if (is_large) {
        if (is_out_of_reach(removal, site) && removal->rewriter->root == removal->document->root)
            fail_edited_site(removal->document, site);
        bool needs_splat =
            removal->settings.leaves_splats || is_of_operation ||
            (site->op &&
             constraint(op_constraints(removal->document, site->op), "needs-data").start);
        struct text stand_in = site->kind == SITE_RUN ? blank_run(removal->context, site)
                               : needs_splat          ? splat_for(removal, site)
                                                      : NO_TEXT;
        replace_site(removal->rewriter, site,
                     stand_in.start ? stand_in : TEXT("dense_resource<__elided__>"));
    } else if (amount.count && (amount.has_floats || !is_of_operation)) {
        removal->kept_sites++;
        removal->kept_numbers += amount.count;
    }
}

/* A blob that nothing names may hold weights all the same. */
static void sweep_blobs(const struct removal *removal)
{
    for (size_t i = 0; i < removal->document->resources.count; i++) {
        const struct resource *blob = &removal->document->resources.items[i];
        if (resource_is_blob(blob) && (removal->settings.takes_few_floats ||
                                       blob->text.length >= removal->settings.least_size))
            rewriter_sweep(removal->rewriter, 0,
                           arena_format(removal->context, "dense_resource<%.*s>",
                                        (int)blob->key.length, blob->key.start));
    }
}

void remove_weights(struct rewriter *rewriter, struct removal_settings settings)
{
    struct removal removal = {rewriter, rewriter->context, rewriter->document,
                              .settings = settings};
    site_vector sites = find_data_sites(rewriter, true);
    if (sites.count && sites.items[0].alias)
        add_aliases_of(rewriter, has_exact_data, &removal.of_operations);
    for (size_t i = 0; i < sites.count; i++)
        visit(&removal, &sites.items[i]);
    sweep_blobs(&removal);
    if (removal.kept_sites)
        warn_at(rewriter->context, NULL,
                "%zu number%s in %zu small constant%s, besides scalars and splats; a lower "
                "--weights-over takes more",
                removal.kept_numbers, removal.kept_numbers == 1 ? " stays" : "s stay",
                removal.kept_sites, removal.kept_sites == 1 ? "" : "s");
    dependencies_release(rewriter->context, &removal.of_operations);
    map_release(rewriter->context, &removal.counts);
    map_release(rewriter->context, &removal.patched_places);
    finish_sites(rewriter->context, &sites);
}
