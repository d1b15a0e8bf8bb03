#include "core/extract/repeats.h"

#include "core/stage/stage.h"

struct printed_part {
    struct classes *classes;
    struct registry *registry;
    struct text text;
    uint32_t class;
};

static void classify_part(struct context *context, void *argument)
{
    struct printed_part *part = argument;
    struct document *document = stage_parse(context, part->registry, part->text);
    struct classifier *classifier = classifier_create(part->classes, document);
    part->class = class_of_op(classifier, document->root);
    classifier_release(classifier);
}

uint32_t class_of_extraction(struct classes *classes, struct document *document,
                             const match_vector *selection, struct extraction extraction)
{
    struct buffer text = {.context = document->context};
    struct text_sink sink = text_sink(&text);
    struct rewriter rewriter = rewriter_begin_file(document);
    extraction.name = TEXT("$part{n}");
    extraction.number = 1;
    extract_ops(&rewriter, selection, &extraction);
    rewriter_commit(&rewriter);
    print_op_tree(document, rewriter.root, 0, &sink.sink);
    struct printed_part part = {classes, document->registry, .text = stage_text(&text)};
    if (!stage_try(document->context->host, 3 * text.length, classify_part, &part))
        fail_at(document->context, op_place(document, selection->items->op),
                "--unique cannot read what is extracted here, and so cannot compare it");
    buffer_release(&text);
    return part.class;
}

typedef VECTOR(uint32_t) number_vector;

static void add_types(struct context *context, struct classifier *classifier, number_vector *key,
                      const text_vector *types)
{
    VECTOR_PUSH(context, key, (uint32_t)types->count);
    for (size_t i = 0; i < types->count; i++)
        VECTOR_PUSH(context, key, class_of_text(classifier, types->items[i]));
}

/* Which input each use takes, and which op gives each output. */
static void add_wiring(struct context *context, number_vector *key,
                       const struct slice_function *function)
{
    const struct slice *slice = &function->slice;
    struct map numbers = {0};
    for (size_t i = 0; i < slice->inputs.count; i++)
        map_put_size(context, &numbers, slice->inputs.items[i], i + 1);
    for (size_t i = 0; i < slice->ops.count; i++) {
        map_put_size(context, &numbers, slice->ops.items[i], i);
        FOR_EACH_NESTED_OP (op, slice->ops.items[i])
            for (const struct use *use = op_uses(op); use < op_uses(op) + op->use_count; use++)
                VECTOR_PUSH(context, key,
                            use->value ? (uint32_t)map_get_size(&numbers, use->value) : 0);
    }
    for (size_t i = 0; i < function->outputs.count; i++) {
        VECTOR_PUSH(context, key, (uint32_t)map_get_size(&numbers, function->outputs.items[i].op));
        VECTOR_PUSH(context, key, (uint32_t)function->outputs.items[i].number);
    }
    map_release(context, &numbers);
}

uint32_t class_of_slice_function(struct classes *classes, struct classifier *classifier,
                                 const struct slice_function *function)
{
    struct context *context = classes->context;
    const op_vector *ops = &function->slice.ops;
    number_vector key = {0};
    VECTOR_PUSH(context, &key,
                function->builder.function ? function->builder.function->name : NO_INDEX);
    VECTOR_PUSH(context, &key,
                class_of_ops(classifier, (const struct op *const *)ops->items, ops->count));
    add_types(context, classifier, &key, &function->input_types);
    add_types(context, classifier, &key, &function->output_types);
    add_wiring(context, &key, function);
    uint32_t class = class_of_numbers(classes, key.items, key.count);
    VECTOR_RELEASE(context, &key);
    return class;
}
