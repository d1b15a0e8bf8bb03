#include "core/reduce/candidate.h"

#include "core/reduce/flow.h"
#include "core/reduce/loops.h"
#include "core/reduce/pipeline.h"
#include "core/stage/stage.h"

struct generation {
    struct generator *generator;
    struct schedule *schedule;
    struct candidate *candidate;
    struct attempt attempt;
    size_t op_count; /* of the edited graph */
};

static struct size measure(struct document *document)
{
    struct size size = {pipeline_read(document).pass_count,
                        .bytes = op_text(document->root).length};
    for (struct op *op = walk_next(document->root, document->root); op;
         op = walk_next(op, document->root)) {
        size.ops++;
        size.generic_ops += (op->flags & OP_GENERIC) != 0;
        size.links += op->result_count + op->use_count + op_successor_count(op);
        FOR_EACH_REGION (region, op) {
            size.links++;
            if (region->first && region->first->next)
                size.endless_blocks += count_endless_blocks(document->context, region);
            FOR_EACH_BLOCK (block, region)
                size.links += 1 + (size_t)block->argument_count;
        }
    }
    return size;
}

static bool is_smaller(struct size a, struct size b)
{
    if (a.passes != b.passes)
        return a.passes < b.passes;
    if (a.endless_blocks > b.endless_blocks)
        return false;
    if (a.ops != b.ops)
        return a.ops < b.ops;
    if (a.generic_ops != b.generic_ops)
        return a.generic_ops < b.generic_ops;
    return a.links != b.links ? a.links < b.links : a.bytes < b.bytes;
}

/* Numbers the ops whose text starts where one in `starts` does, and gives the count of all. */
static size_t number_kept(struct context *context, struct op *root, const struct map *starts,
                          struct candidate *candidate)
{
    size_t number = 0;
    candidate->kept.count = 0;
    for (struct op *op = walk_next(root, root); op; op = walk_next(op, root), number++)
        if (map_get(starts, op->start))
            VECTOR_PUSH(context, &candidate->kept, number);
    return number;
}

static void hold(struct edit *edit, struct op *op)
{
    while (op && map_add(edit->context, &edit->holders, op))
        op = op_parent(op);
}

static void mark_kept(struct edit *edit, const struct candidate *best)
{
    struct op *root = edit->document->root;
    struct op *op = walk_next(root, root);
    for (size_t i = 0, number = 0; i < best->kept.count; i++) {
        for (; number < best->kept.items[i]; number++)
            op = walk_next(op, root);
        map_add(edit->context, &edit->kept, op->start);
        hold(edit, op);
    }
    const struct document *document = edit->document;
    for (size_t i = 0;
         edit->entries->names.entries.count == 1 && i < document->parsed_symbols.count; i++)
        if (is_entry(edit->entries, edit->document, document->parsed_symbols.items[i]))
            hold(edit, document->parsed_symbols.items[i]);
}

static struct text print_generic_once(struct compiler *compiler, struct document *document,
                                      struct text input)
{
    struct cached_compiler *cached = (struct cached_compiler *)compiler;
    if (!cached->is_asked) {
        cached->is_asked = true;
        cached->reply.length = 0;
        buffer_append(&cached->reply, cached->real->print_generic(cached->real, document, input));
        stage_text(&cached->reply);
    }
    return (struct text){cached->reply.bytes, cached->reply.length};
}

/* A compiler that rejects the text, or reads it otherwise, would refuse every step. */
static void try_compiler(struct context *context, void *argument)
{
    struct generation *generation = argument;
    struct cached_compiler *cached = &generation->generator->compiler;
    struct document *document = stage_parse(context, generation->generator->registry,
                                            candidate_text(&generation->generator->best));
    document_use_compiler(document, &cached->compiler);
    for (struct op *op = walk_next(document->root, document->root); op;
         op = walk_next(op, document->root))
        op_record(document, op);
    cached->is_of_use = cached->is_asked;
}

static void remove_blank_lines(struct buffer *text)
{
    struct text rest = buffer_text(text);
    text->length = 0;
    while (rest.length) {
        struct text line = text_take_line(&rest);
        size_t length = text_trim(line).length ? (size_t)(rest.start - line.start) : 0;
        memmove(text->bytes + text->length, line.start, length);
        text->length += length;
    }
}

/* Listing changes nothing, so one parse serves until some step has a batch. */
static bool find_batch(struct generation *generation, struct edit *edit)
{
    struct schedule *schedule = generation->schedule;
    while (!schedule->is_done) {
        edit->targets.count = 0;
        edit->level = schedule->level;
        edit->has_more_levels = false;
        steps[schedule->step].list(edit);
        generation->attempt.batch = schedule_batch(schedule, edit->targets.count);
        if (generation->attempt.batch.count)
            return true;
        schedule_next_level(schedule, edit->has_more_levels);
    }
    return false;
}

static void edit_and_print(struct context *context, void *argument)
{
    struct generation *generation = argument;
    struct generator *generator = generation->generator;
    struct candidate *candidate = generation->candidate;
    struct document *document =
        stage_parse(context, generation->generator->registry, candidate_text(&generator->best));
    if (generator->compiler.is_of_use)
        document_use_compiler(document, &generator->compiler.compiler);
    struct rewriter rewriter = rewriter_begin(document);
    struct edit edit = {context, document, &rewriter, .entries = &generator->entries,
                        .tester = generator->tester};
    mark_kept(&edit, &generator->best);
    find_loop_feeders(&edit);
    if (!find_batch(generation, &edit))
        return;
    struct batch_range batch = generation->attempt.batch;
    generation->attempt.outcome = ATTEMPT_REFUSED;
    const struct step *step = &steps[generation->schedule->step];
    edit.order = step->order;
    step->apply(&edit, (struct target_list){edit.targets.items + batch.first, batch.count});
    generation->attempt.spared = edit.spared;
    if (!step->lets_loops_end)
        check_loop_feeders(&edit);
    rewriter_commit(&rewriter);
    if (generator->best.kept.count)
        generation->op_count =
            number_kept(generator->context, rewriter.root, &edit.kept, candidate);
    candidate->text.length = 0;
    struct text_sink sink = text_sink(&candidate->text);
    if (edit.text.start)
        buffer_append(&candidate->text, edit.text);
    else
        print_op_tree(document, rewriter.root, edit.omissions, &sink.sink);
    if (edit.omits_blank_lines)
        remove_blank_lines(&candidate->text);
    stage_text(&candidate->text);
    generation->attempt.outcome = ATTEMPT_MALFORMED;
}

/* The numbers of kept ops hold only if the text shows no op that the graph lacked. */
static void read_back(struct context *context, void *argument)
{
    struct generation *generation = argument;
    const struct candidate *best = &generation->generator->best;
    struct candidate *candidate = generation->candidate;
    generation->attempt.outcome = ATTEMPT_REFUSED;
    if (text_equal(candidate_text(candidate), candidate_text(best)))
        return;
    generation->attempt.outcome = ATTEMPT_MALFORMED;
    struct document *document =
        stage_parse(context, generation->generator->registry, candidate_text(candidate));
    candidate->size = measure(document);
    bool keeps_all = !best->kept.count || (candidate->kept.count >= best->kept.count &&
                                           candidate->size.ops == generation->op_count);
    keeps_all &= entries_are_kept(&generation->generator->entries, document);
    bool gains =
        generation->schedule->is_polishing || is_smaller(candidate->size, best->size) ||
        (steps[generation->schedule->step].is_once && candidate->size.ops <= best->size.ops);
    generation->attempt.outcome = keeps_all && gains ? ATTEMPT_MADE : ATTEMPT_REFUSED;
}

/* False for a refusal. */
static bool run_apart(struct generation *generation, void (*work)(struct context *, void *))
{
    const struct generator *generator = generation->generator;
    return stage_try(generator->context->host, 3 * generator->best.text.length, work, generation);
}

struct attempt generator_next(struct generator *generator, struct schedule *schedule,
                              struct candidate *candidate)
{
    struct generation generation = {generator, schedule, .candidate = candidate};
    candidate->text.context = generator->context;
    if (generator->compiler.real && !generator->compiler.is_asked) {
        run_apart(&generation, try_compiler);
        generator->compiler.is_asked = true;
    }
    if (!run_apart(&generation, edit_and_print) && generation.attempt.outcome == ATTEMPT_NOTHING)
        schedule_skip_step(schedule);
    if (generation.attempt.outcome == ATTEMPT_MALFORMED)
        run_apart(&generation, read_back);
    return generation.attempt;
}

struct generator generator_begin(struct context *context, const struct reduction *reduction)
{
    struct document *input = reduction->input;
    struct generator generator = {
        context,
        input->registry,
        {{print_generic_once}, reduction->compiler, .reply.context = context},
        {.text.context = context, .size = measure(input)},
        .tester = reduction->tester,
    };
    if (reduction->keeps_signature)
        generator.entries = entries_find(context, input);
    buffer_append(&generator.best.text, text_between(input->root->start, input->root->end));
    stage_text(&generator.best.text);
    struct map starts = {0};
    for (size_t i = 0; i < reduction->kept.count; i++)
        map_add(context, &starts, reduction->kept.items[i].op->start);
    number_kept(context, input->root, &starts, &generator.best);
    map_release(context, &starts);
    return generator;
}

void generator_adopt(struct generator *generator, struct candidate *candidate)
{
    struct candidate old = generator->best;
    generator->best = *candidate;
    *candidate = old;
    generator->compiler.is_asked = generator->compiler.is_of_use = false;
}
