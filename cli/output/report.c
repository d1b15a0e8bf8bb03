#include "cli/output/report.h"

#include "cli/output/escape.h"
#include "cli/system/process.h"

#include <stdarg.h>

enum {
    BYTES_BEFORE = 60,
    BYTES_AFTER = 40,
    LONGEST_PIECE = 700,
};

static const char bold[] = "\033[1m";
static const char green[] = "\033[1;32m";
static const char plain[] = "\033[0m";

static void set_color(const struct reporter *reporter, const char *color)
{
    if (reporter->uses_color)
        fputs(color, reporter->stream);
}

/* Returns the number of characters. */
static size_t print_safely(const struct reporter *reporter, struct text text)
{
    char shown[LONGEST_PIECE];
    size_t characters;
    text.length = text.length < sizeof shown ? text.length : sizeof shown;
    fwrite(shown, 1, (size_t)(make_printable(shown, text, &characters) - shown), reporter->stream);
    return characters;
}

static bool is_line_end(char byte)
{
    return byte == '\n' || byte == '\r';
}

static bool continues_character(char byte)
{
    return (byte & 0xC0) == 0x80;
}

static void print_excerpt(const struct reporter *reporter, struct text text, const char *place)
{
    const char *start = place;
    while (start > text.start && start[-1] != '\n' && place - start < BYTES_BEFORE)
        start--;
    bool is_cut_before = start > text.start && start[-1] != '\n';
    while (is_cut_before && start < place && continues_character(*start))
        start++;
    const char *end = place;
    while (end < text_end(text) && !is_line_end(*end) && end - start < BYTES_BEFORE + BYTES_AFTER)
        end++;
    bool is_cut_after = end < text_end(text) && !is_line_end(*end);
    while (is_cut_after && end > place && continues_character(*end))
        end--;
    size_t column = print_safely(reporter, text_from(is_cut_before ? "..." : ""));
    column += print_safely(reporter, text_between(start, place));
    print_safely(reporter, text_between(place, end));
    fprintf(reporter->stream, "%s\n%*s", is_cut_after ? "..." : "", (int)column, "");
    set_color(reporter, green);
    fputc('^', reporter->stream);
    set_color(reporter, plain);
    fputc('\n', reporter->stream);
}

struct origin {
    const char *name; /* null if the place lies in no known text */
    struct text text;
    struct line_column position;
};

static struct origin find_origin(const struct reporter *reporter, const char *place)
{
    for (size_t i = 0; place && i <= reporter->sources.count; i++) {
        struct source *source = i ? reporter->sources.items[i - 1] : reporter->input;
        if (source && source_holds(source, place))
            return (struct origin){source->name, source->text, source_locate(source, place)};
    }
    for (char **argument = reporter->arguments; place && *argument; argument++) {
        size_t offset = (uintptr_t)place - (uintptr_t)*argument;
        if (offset <= strlen(*argument))
            return (struct origin){"<command line>", text_from(*argument), {1, offset + 1}};
    }
    return (struct origin){0};
}

static void print_stage(const struct reporter *reporter)
{
    if (reporter->stage_number)
        fprintf(reporter->stream, "stage %zu: ", reporter->stage_number);
}

static void print_diagnostic(struct reporter *reporter, const char *place, const char *severity,
                             const char *color, const char *message)
{
    struct origin origin = find_origin(reporter, place);
    report_end_progress(reporter, false);
    set_color(reporter, bold);
    print_safely(reporter, text_from(origin.name ? origin.name : "mlir-clone"));
    if (origin.name)
        fprintf(reporter->stream, ":%zu:%zu", origin.position.line, origin.position.column);
    fputs(": ", reporter->stream);
    set_color(reporter, color);
    fprintf(reporter->stream, "%s: ", severity);
    set_color(reporter, plain);
    print_stage(reporter);
    print_safely(reporter, text_from(message));
    fputc('\n', reporter->stream);
    if (origin.name)
        print_excerpt(reporter, origin.text, place);
}

void report_note(struct reporter *reporter, const char *place, const char *message)
{
    print_diagnostic(reporter, place, "note", "\033[1;36m", message);
}

void report_error(struct reporter *reporter, const struct diagnostic *error)
{
    print_diagnostic(reporter, error->place, "error", "\033[1;31m", error->message);
    if (error->note)
        report_note(reporter, error->note_place, error->note);
}

void report_warning(struct reporter *reporter, const struct diagnostic *warning)
{
    print_diagnostic(reporter, warning->place, "warning", "\033[1;35m", warning->message);
}

void report_plain(struct reporter *reporter, struct text message)
{
    report_end_progress(reporter, false);
    fputs("mlir-clone: ", reporter->stream);
    print_stage(reporter);
    print_safely(reporter, message);
    fputc('\n', reporter->stream);
}

void report_quoted(struct reporter *reporter, struct text line)
{
    fputs("  ", reporter->stream);
    print_safely(reporter, line);
    fputc('\n', reporter->stream);
}

void report_progress(struct reporter *reporter, const char *format, ...)
{
    if (!reporter->is_terminal)
        return;
    va_list arguments;
    va_start(arguments, format);
    fputc('\r', reporter->stream);
    print_stage(reporter);
    vfprintf(reporter->stream, format, arguments);
    va_end(arguments);
    fputs("\033[K", reporter->stream);
    fflush(reporter->stream);
    reporter->shows_progress = true;
}

void report_end_progress(struct reporter *reporter, bool keeps_line)
{
    if (!reporter->shows_progress)
        return;
    fputs(keeps_line ? "\n" : "\r\033[K", reporter->stream);
    fflush(reporter->stream);
    reporter->shows_progress = false;
}

bool report_is_progress_due(struct reporter *reporter, double delay)
{
    if (!reporter->is_terminal)
        return false;
    double now = seconds_now();
    if (reporter->progress_due <= 0)
        reporter->progress_due = now + delay;
    if (now < reporter->progress_due)
        return false;
    reporter->progress_due = now + delay / 5;
    return true;
}
