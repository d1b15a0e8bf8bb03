/* Warns where the extracted ops would find other contents in memory than the originals did. */
#include "core/analysis/memory.h"
#include "core/extract/cut.h"

struct memory_check {
    struct document *document;
    const struct cut *cut;
    struct map known;
    struct map firsts; /* by list of writers: the first that is lost, or the list itself for none */
    struct map allocated; /* the lists of the buffers that the cut's ops make */
};

static void warn_of_lost_writer(struct memory_check *check, const struct op *reader,
                                const op_vector *writers)
{
    struct document *document = check->document;
    void **first = map_place(document->context, &check->firsts, writers, 0);
    for (size_t i = 0; !*first && i < writers->count; i++)
        if (!cut_holds(check->cut, writers->items[i]))
            *first = writers->items[i];
    *first = *first ? *first : (void *)writers;
    const struct op *writer = *first == writers ? NULL : *first;
    if (writer && writer->start < reader->start && document_warns_of(document, TEXT("lost write")))
        warn_at(document->context, op_place(document, writer),
                "this op may write memory that the extracted ops read; select with "
                ":defs(memory) to bring it");
}

/* A buffer that is an argument gets its contents from the caller, so nothing is lost there. */
static void check_reads(struct memory_check *check, const struct op *op)
{
    struct document *document = check->document;
    /* Asked first, because a pure op answers without decoding the types of its operands. */
    bool reads = op_may_read_buffer(document, op);
    for (const struct use *use = op_uses(op); reads && use < op_uses(op) + op->use_count; use++) {
        const struct op *source = use->value ? value_defining_op(use->value) : NULL;
        if (!source || !cut_holds(check->cut, source) || !value_is_buffer(document, use->value))
            continue;
        const op_vector *writers = buffer_writers(document, &check->known, use->value);
        warn_of_lost_writer(check, op, writers);
        if (!op_may_read_buffer(document, source) && !op_has_trait(document, source, TRAIT_PURE))
            map_add(document->context, &check->allocated, writers);
    }
    const op_vector *writers = global_writers(document, &check->known, op);
    if (writers)
        warn_of_lost_writer(check, op, writers);
}

/* The new function has one block, in which every op runs once. */
static void check_branches(const struct memory_check *check, struct op *root)
{
    struct document *document = check->document;
    const struct block *block = root->parent;
    if (block == block->parent->first || block == VECTOR_LAST(&check->cut->ops)->parent)
        return;
    FOR_EACH_NESTED_OP (op, root)
        if (op_may_write_buffer(document, op) && document_warns_of(document, TEXT("lost branch")))
            warn_at(document->context, op_place(document, op),
                    "the branches that lead here are not extracted, so this write always happens, "
                    "and once");
}

static void check_input(const struct memory_check *check, const struct value *input)
{
    struct document *document = check->document;
    const op_vector *writers = map_get(&check->known, input);
    if (value_as_argument(input) && writers && map_get(&check->allocated, writers) &&
        value_block(input) != value_block(input)->parent->first &&
        document_warns_of(document, TEXT("lost overlap")))
        warn_at(document->context, value_place(document, input),
                "this may be a buffer that the extracted ops make, but becomes an argument");
}

void cut_warn_of_memory(struct document *document, const struct cut *cut)
{
    struct memory_check check = {document, .cut = cut};
    for (size_t i = 0; i < cut->ops.count; i++) {
        FOR_EACH_NESTED_OP (op, cut->ops.items[i])
            check_reads(&check, op);
        check_branches(&check, cut->ops.items[i]);
    }
    for (size_t i = 0; i < cut->made.slice.inputs.count; i++)
        check_input(&check, cut->made.slice.inputs.items[i]);
    map_release(document->context, &check.known);
    map_release(document->context, &check.firsts);
    map_release(document->context, &check.allocated);
}
