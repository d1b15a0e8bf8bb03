#include "cli/options/file_flags.h"

#include "cli/input/chunks.h"
#include "cli/options/action.h"

enum {
    MAX_JOBS = 1024
};

static void read_marker(const struct flag_use *use)
{
    if (use->argument && !use->argument[0])
        fail_at(use->context, NULL, "the marker cannot be empty");
    ((struct file_options *)use->settings)->marker = use->argument ? use->argument : DEFAULT_MARKER;
}

static void read_compiler(const struct flag_use *use)
{
    ((struct file_options *)use->settings)->compiler = use->argument;
}

static void read_jobs(const struct flag_use *use)
{
    size_t *jobs = &((struct file_options *)use->settings)->jobs;
    if (!text_to_size(text_from(use->argument), jobs) || !*jobs || *jobs > MAX_JOBS)
        fail_at(use->context, use->argument, "expected a number of jobs, from 1 to %d", MAX_JOBS);
}

#define INTO(reader, member) READ_INTO(reader, struct file_options, member)

static const struct flag inputs[] = {
    {"split-input-file", "[=MARKER]", "read each chunk as a file of its own", .read = read_marker},
    {"plain", NULL, "treat a test with RUN lines like any other file", INTO(flag_switch, is_plain)},
    {"chunk", "N|TEXT", "read one chunk or dump alone", INTO(flag_string, choice)},
    {"keep-going", NULL, "go on after a chunk or file that fails", INTO(flag_switch, keeps_going)},
    {"ops", "FILE", "load op definitions", INTO(flag_list, definition_files), .repeats = true},
    {"opt", "COMMAND", "ask this compiler what custom ops mean", read_compiler, .repeats = true},
    {"jobs", "N", "use this many cores", read_jobs, .letter = 'j'},
    {0},
};

static const struct flag outputs[] = {
    {"output", "FILE", "write to this file", INTO(flag_string, output),
     .excludes = "in-place output-dir", .letter = 'o'},
    {"in-place", NULL, "replace the input files", INTO(flag_switch, in_place),
     .excludes = "output-dir chunk", .trait = ACTION_PRINTS_IR, .letter = 'i'},
    {"dry-run", NULL, "with -i, change nothing and print a patch", INTO(flag_switch, is_dry_run),
     .needs = "in-place", .trait = ACTION_PRINTS_IR},
    {"output-dir", "DIR", "write each match or chunk to a file here",
     INTO(flag_string, output_directory), .trait = ACTION_SAVES_PARTS},
    {"verify", NULL, "have the compiler of --opt read the result", INTO(flag_switch, verifies),
     .trait = ACTION_PRINTS_IR},
    {0},
};

const struct flag_group input_flags = {"Read files, or each *.mlir below a directory",
                                       .flags = inputs};
const struct flag_group output_flags = {"Write the result", .flags = outputs};
