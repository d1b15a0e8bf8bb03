#include "cli/actions/test_runner.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <sys/wait.h>

enum {
    SHOWN_OUTPUT = 2000,
    SHELL_SIGNAL_BASE = 128, /* a shell exits with this plus the signal that killed its command */
    HIGHEST_SIGNAL = 64,
};

/* Only the start of the output is kept, and enough of its end to find a text that spans two reads.
 */
static void watch(struct children *children, size_t index, size_t length)
{
    const struct test_runner *runner = (struct test_runner *)children;
    struct test_slot *slot = &runner->slots[index];
    struct buffer *window = &children->items[index].output;
    size_t room = SHOWN_OUTPUT - slot->excerpt.length;
    slot->is_clipped |= length > room;
    buffer_append(&slot->excerpt, (struct text){window->bytes + window->length - length,
                                                length < room ? length : room});
    size_t longest = 0;
    for (size_t i = 0; i < runner->test->failure_texts.count; i++) {
        struct text wanted = text_from(runner->test->failure_texts.items[i]);
        slot->has_seen[i] = slot->has_seen[i] || text_find(buffer_text(window), wanted);
        longest = wanted.length > longest ? wanted.length : longest;
    }
    if (window->length > longest) {
        memmove(window->bytes, window->bytes + window->length - longest, longest);
        window->length = longest;
    }
}

struct test_runner runner_create(struct context *context, const struct test *test,
                                 const char *input_path, size_t slot_count)
{
    const char *slash = strrchr(input_path, '/');
    const char *name = slash ? slash + 1 : input_path;
    struct test_runner runner = {
        children_create(context, slot_count),
        test,
        text_ends_with(text_from(name), TEXT(".mlir")) ? name : "input.mlir",
        .slots = arena_array(context, slot_count, sizeof(struct test_slot)),
        .command.context = context,
    };
    runner.children.watch = watch;
    for (size_t i = 0; i < slot_count; i++)
        runner.slots[i] = (struct test_slot){
            .directory.context = context,
            .path.context = context,
            .has_seen = arena_array(context, test->failure_texts.count, sizeof(bool)),
            .excerpt.context = context,
        };
    return runner;
}

static void write_candidate(struct test_runner *runner, struct test_slot *slot, struct text text)
{
    create_scratch_directory(&slot->directory);
    slot->path.length = 0;
    buffer_append(&slot->path, buffer_text(&slot->directory));
    buffer_byte(&slot->path, '/');
    buffer_string(&slot->path, runner->file_name);
    const char *path = buffer_text(&slot->path).start;
    FILE *file = fopen(path, "wb");
    bool is_written = file && fwrite(text.start, 1, text.length, file) == text.length;
    if (!file || fclose(file) != 0 || !is_written)
        fail_at(slot->path.context, NULL, "cannot write '%.300s': %s", path, strerror(errno));
}

/* The next `{}` from `rest` on. After a name it is a pass's empty options, as in `cse{}`. */
static const char *find_path_mark(const char *command, const char *rest)
{
    const char *mark = strstr(rest, "{}");
    while (mark && mark > command && isalnum((unsigned char)mark[-1]))
        mark = strstr(mark + 2, "{}");
    return mark;
}

static const char *test_command(struct test_runner *runner, const char *path)
{
    struct buffer *out = &runner->command;
    const char *rest = runner->test->command;
    out->length = 0;
    for (const char *mark; (mark = find_path_mark(runner->test->command, rest)); rest = mark + 2) {
        buffer_append(out, text_between(rest, mark));
        append_shell_word(out, path);
    }
    if (rest != runner->test->command) {
        buffer_string(out, rest);
    } else {
        buffer_append(out, text_trim(text_from(rest)));
        buffer_byte(out, ' ');
        append_shell_word(out, path);
    }
    return buffer_text(out).start;
}

static void launch(struct test_runner *runner, size_t index, bool is_verifying)
{
    struct test_slot *slot = &runner->slots[index];
    memset(slot->has_seen, 0, runner->test->failure_texts.count * sizeof(bool));
    slot->excerpt.length = 0;
    slot->is_clipped = false;
    slot->is_verifying = is_verifying;
    if (is_verifying)
        child_start(&runner->children, index, runner->verifier, slot->path.bytes);
    else
        child_start(&runner->children, index, test_command(runner, slot->path.bytes), "/dev/null");
    runner->test_count += !is_verifying;
}

static bool has_crashed(int status)
{
    return WIFSIGNALED(status) || (WEXITSTATUS(status) > SHELL_SIGNAL_BASE &&
                                   WEXITSTATUS(status) <= SHELL_SIGNAL_BASE + HIGHEST_SIGNAL);
}

static bool is_interesting(const struct test *test, const struct test_slot *slot,
                           const struct child *child)
{
    if (child->is_timed_out || slot->is_verifying)
        return false;
    for (size_t i = 0; i < test->failure_texts.count; i++)
        if (!slot->has_seen[i])
            return false;
    return test->wants_crash ? has_crashed(child->status)
                             : (child->status != 0) == (test->failure_texts.count != 0);
}

void runner_start(struct test_runner *runner, size_t index, struct text candidate)
{
    runner->slots[index].verdict = VERDICT_UNKNOWN;
    runner->slots[index].seconds = 0;
    write_candidate(runner, &runner->slots[index], candidate);
    launch(runner, index, runner->verifier != NULL);
}

enum verdict runner_wait(struct test_runner *runner, size_t index)
{
    struct children *children = &runner->children;
    for (size_t i;
         children->items[index].process && (i = children_wait(children)) < children->count;) {
        struct test_slot *slot = &runner->slots[i];
        slot->seconds += children->items[i].seconds;
        if (slot->is_verifying && !children->items[i].status)
            launch(runner, i, false);
        else
            slot->verdict = is_interesting(runner->test, slot, &children->items[i])
                                ? VERDICT_INTERESTING
                                : VERDICT_BORING;
    }
    return runner_cancel(runner, index);
}

enum verdict runner_cancel(struct test_runner *runner, size_t index)
{
    child_stop(&runner->children.items[index]);
    remove_scratch_directory(&runner->slots[index].directory);
    return runner->slots[index].verdict;
}

void runner_stop(struct test_runner *runner)
{
    for (size_t i = 0; i < runner->children.count; i++)
        runner_cancel(runner, i);
}
