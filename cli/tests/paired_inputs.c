/* The fuzzers whose input is two texts. They call the core, which spares them files and processes.
 */
#include "cli/tests/fuzz_entries.h"
#include "cli/tests/harness.h"
#include "core/clone/commands.h"
#include "core/compare/compare.h"
#include "core/compiler/compiler.h"
#include "core/extract/extract.h"
#include "core/ir/operation.h"
#include "core/tests/sandbox.h"

struct pair {
    struct compiler compiler; /* answers with the second text */
    struct context context;
    struct registry *registry;
    struct text first, second;
};

static void ignore_warning(struct host *host, const struct diagnostic *warning)
{
    (void)host;
    (void)warning;
}

static struct text reply_with_second(struct compiler *compiler, struct document *document,
                                     struct text input)
{
    (void)input;
    return sandbox_source(document->context, ((struct pair *)compiler)->second)->text;
}

/* Returns false if `work` was refused. */
static bool try_on_pair(void (*work)(void *pair), struct text input)
{
    const char *marker = text_find(input, TEXT(PAIR_MARKER));
    if (!marker)
        return false;
    struct pair pair = {{reply_with_second},
                        .first = text_between(input.start, marker),
                        .second = text_between(marker + strlen(PAIR_MARKER), text_end(input))};
    struct test_heap heap = test_heap();
    struct host host = {.heap = &heap.heap, .warn = ignore_warning};
    context_init(&pair.context, &host, 0);
    pair.registry = sandbox_registry(&pair.context);
    enum status status = host_guard(&host, work, &pair);
    context_destroy(&pair.context);
    if (heap.live_blocks)
        give_up("%zu blocks leaked", (size_t)heap.live_blocks);
    return status == STATUS_OK;
}

struct counter {
    struct sink sink;
    size_t lines;
};

/* Reads every byte, so that the sanitizers see a bad span. */
static void count_lines(struct sink *sink, struct text text)
{
    for (size_t i = 0; i < text.length; i++)
        ((struct counter *)sink)->lines += text.start[i] == '\n';
}

/* One op, which the length of the text chooses; none if there are no ops. */
static match_vector select_one(struct document *document, struct text text)
{
    op_vector ops = {0};
    for (struct op *op = document->root; (op = walk_next(op, document->root));)
        VECTOR_PUSH(document->context, &ops, op);
    match_vector selection = {0};
    if (ops.count)
        VECTOR_PUSH(document->context, &selection,
                    (struct match){ops.items[text.length % ops.count], NULL});
    return selection;
}

static struct document *parse_with_compiler(struct pair *pair)
{
    struct document *document = sandbox_parse(pair->registry, pair->first);
    document_use_compiler(document, &pair->compiler);
    return document;
}

static void commit_and_print(struct rewriter *rewriter)
{
    struct counter counter = {{.write = count_lines}, 0};
    rewriter_commit(rewriter);
    print_op_tree(rewriter->document, rewriter->root, 0, &counter.sink);
}

static void turn_generic(void *argument)
{
    struct rewriter rewriter = rewriter_begin(parse_with_compiler(argument));
    rewriter_set_form(&rewriter, rewriter.root, FORM_GENERIC_THROUGHOUT, NULL);
    commit_and_print(&rewriter);
}

static void clone_a_part(void *argument)
{
    struct pair *pair = argument;
    struct rewriter rewriter = rewriter_begin(parse_with_compiler(pair));
    match_vector selection = select_one(rewriter.document, pair->second);
    struct specialisation specialisation = {.options = {.clones_regions = pair->first.length & 1,
                                                        .clones_operands = pair->first.length & 2}};
    struct specialiser specialiser = specialiser_begin(&rewriter, &specialisation, &selection);
    clone_ops(&specialiser, &selection, (struct clone_plan){.times = 1});
    specialiser_finish(&specialiser);
    commit_and_print(&rewriter);
}

static void extract_a_part(void *argument)
{
    struct pair *pair = argument;
    struct rewriter rewriter = rewriter_begin_file(parse_with_compiler(pair));
    match_vector selection = select_one(rewriter.document, pair->second);
    if (!selection.count)
        return;
    extract_ops(&rewriter, &selection, &(struct extraction){.number = 1});
    commit_and_print(&rewriter);
}

bool try_compiler_reply(struct text input)
{
    try_on_pair(clone_a_part, input);
    try_on_pair(extract_a_part, input);
    return try_on_pair(turn_generic, input);
}

void fuzz_compiler(struct text input)
{
    try_compiler_reply(input);
}

static bool are_same(struct compared before, struct compared after)
{
    struct counter counter = {{.write = count_lines}, 0};
    bool is_same = compare_documents(before.document->context, before, after, false, &counter.sink);
    if (is_same != (counter.lines == 0))
        give_up("a diff's text contradicts its verdict");
    return is_same;
}

static void compare_both_ways(void *argument)
{
    struct pair *pair = argument;
    struct compared first = {sandbox_parse(pair->registry, pair->first), .label = TEXT("a")};
    struct compared again = {sandbox_parse(pair->registry, pair->first), .label = TEXT("a")};
    if (!are_same(first, again))
        give_up("a file differs from itself");
    struct compared second = {sandbox_parse(pair->registry, pair->second), .label = TEXT("b")};
    bool is_same = are_same(first, second);
    if (is_same != are_same(second, again))
        give_up("a diff's verdict depends on the order of the files");
    match_vector before = select_one(first.document, pair->first);
    match_vector after = select_one(second.document, pair->second);
    first.selection = &before;
    second.selection = &after;
    are_same(first, second);
}

void fuzz_diff(struct text input)
{
    try_on_pair(compare_both_ways, input);
}
