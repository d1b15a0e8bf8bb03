/* Finds where the extracted ops would see other contents in memory than the originals did. */
#include "core/analysis/control_flow.h"
#include "core/analysis/dominance.h"
#include "core/analysis/writers.h"
#include "core/dialect/effects.h"
#include "core/extract/cut.h"

struct memory_check {
    struct document *document;
    const struct cut *cut;
    struct writer_search search;
    struct dominance dominance;
    struct map made; /* the storages whose memory the cut's ops allocate or name */
};

/* Whether `writer` runs once before each run of `reader`, as it will in a function of one block. */
static bool runs_in_line(struct memory_check *check, const struct op *writer,
                         const struct op *reader)
{
    while (reader->parent && reader->parent->parent != writer->parent->parent)
        reader = op_parent(reader);
    if (!reader->parent || reader->parent == writer->parent)
        return reader->parent != NULL;
    return writer->start < reader->start &&
           !block_loop_end(check->document->context, &check->search.index->loops, writer->parent) &&
           block_dominates(&check->dominance, writer->parent, reader->parent);
}

/* Memory that an argument leads to gets its contents from the caller, so nothing is lost there. */
static void check_read(struct memory_check *check, struct op *root, const struct storage *storage)
{
    struct document *document = check->document;
    bool is_made = storage->global || map_get(&check->made, storage);
    op_vector *writers = &check->search.found;
    writers->count = 0;
    if (is_made || root->parent != check->cut->ops.items[0]->parent)
        find_earlier_writers(&check->search, root, storage);
    for (size_t i = 0; i < writers->count; i++) {
        const struct op *writer = writers->items[i];
        bool is_held = slice_holder(&check->cut->made.slice, writer) != NULL;
        if (is_held && !runs_in_line(check, writer, root))
            fail_with_note(
                document->context, op_place(document, writer), op_place(document, root),
                "this op may read what it writes",
                "the branches that lead here are not extracted, so this write would "
                "always happen, and once; extract the function, or cut it with --return");
        if (!is_held && is_made && document_warns_of(document, TEXT("lost write")))
            warn_at(document->context, op_place(document, writer),
                    "this op may write memory that the extracted ops read; select with "
                    ":defs(memory) to bring it");
    }
}

static void note_allocation(struct memory_check *check, const struct op *op)
{
    for (size_t i = 0; i < op->result_count; i++) {
        const struct storage *storage =
            value_storage(&check->search.index->memory, op_result(op, i));
        if (storage)
            map_add(check->document->context, &check->made, storage);
    }
}

/* Those of the cut's ops that have an effect, or hold an op with one. It notes what they allocate.
 */
static op_vector find_impure_ops(struct memory_check *check)
{
    op_vector impure = {0};
    for (size_t i = 0; i < check->cut->ops.count; i++) {
        unsigned all = 0;
        struct op *root = LISTED_OP(&check->cut->ops, i);
        FOR_EACH_NESTED_OP (op, root) {
            unsigned traits = op_effect_traits(check->document, op, EFFECT_STATED);
            if (traits & EFFECT_ALLOCATES)
                note_allocation(check, op);
            all |= traits;
        }
        if (all & ~(unsigned)EFFECT_PURE)
            VECTOR_PUSH(check->document->context, &impure, root);
    }
    return impure;
}

static void check_input(const struct memory_check *check, const struct value *input)
{
    struct document *document = check->document;
    if (!map_count(&check->made) || !value_as_argument(input) ||
        value_block(input) == value_block(input)->parent->first)
        return;
    const struct storage *storage = value_storage(&check->search.index->memory, input);
    if (storage && map_get(&check->made, storage))
        fail_at(document->context, value_place(document, input),
                "this may be a buffer that the extracted ops make, but would become an argument; "
                "extract the function, or cut it with --return");
}

void cut_check_memory(struct document *document, const struct cut *cut)
{
    struct memory_check check = {document, cut, .search.index = writer_index(document),
                                 .dominance.context = document->context};
    struct accesses accesses = {0};
    op_vector impure = find_impure_ops(&check);
    /* A search finds each writer once, and that must be for its last reader. */
    for (size_t i = impure.count; i--;) {
        FOR_EACH_NESTED_OP (op, impure.items[i]) {
            op_accesses(&check.search.index->memory, op, &accesses);
            for (size_t j = 0; j < accesses.storages.count; j++)
                check_read(&check, impure.items[i], accesses.storages.items[j]);
        }
    }
    for (size_t i = 0; i < cut->made.slice.inputs.count; i++)
        check_input(&check, cut->made.slice.inputs.items[i]);
    VECTOR_RELEASE(document->context, &impure);
    VECTOR_RELEASE(document->context, &accesses.storages);
    writer_search_release(&check.search);
    dominance_release(&check.dominance);
    map_release(document->context, &check.made);
}
