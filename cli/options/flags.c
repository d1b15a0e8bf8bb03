#include "cli/options/flags.h"

static const char *nonempty(const struct flag_use *use)
{
    if (!use->argument[0])
        fail_at(use->context, NULL, "--%s cannot be empty", use->flag->name);
    return use->argument;
}

void flag_switch(const struct flag_use *use)
{
    *(bool *)flag_field(use) = true;
}

void flag_string(const struct flag_use *use)
{
    *(const char **)flag_field(use) = nonempty(use);
}

void flag_seconds(const struct flag_use *use)
{
    const int most = 1000000;
    char *end;
    double seconds = strtod(use->argument, &end);
    if (*end || !(seconds > 0 && seconds <= most))
        fail_at(use->context, use->argument, "expected a number of seconds, above 0 and at most %d",
                most);
    *(double *)flag_field(use) = seconds;
}

void flag_list(const struct flag_use *use)
{
    string_vector *list = flag_field(use);
    VECTOR_PUSH(use->context, list, nonempty(use));
}

static struct text take_word(struct text *rest)
{
    struct text word = {rest->start, strcspn(rest->start, " |,]")};
    *rest = text_after(*rest, word.length + (word.length < rest->length));
    return word;
}

unsigned flag_choose(const struct flag_use *use, struct text word)
{
    struct text rest = flag_argument(use->flag);
    for (unsigned number = 0; rest.length; number++)
        if (text_equal(take_word(&rest), word))
            return number;
    fail_at(use->context, word.start, "expected %s",
            list_alternatives(use->context, "", flag_argument(use->flag)));
}

struct text flag_argument(const struct flag *flag)
{
    struct text shown = text_from(flag->argument ? flag->argument : "");
    return *shown.start == '[' ? text_between(shown.start + 2, text_end(shown) - 1) : shown;
}

bool names_include(const char *names, const char *name)
{
    for (struct text rest = text_from(names ? names : ""); rest.length;)
        if (text_is(text_take_word(&rest), name))
            return true;
    return false;
}

const char *list_alternatives(struct context *context, const char *prefix, struct text words)
{
    struct buffer list = {.context = context};
    while (words.length) {
        struct text word = take_word(&words);
        buffer_string(&list, !list.length ? "" : words.length ? ", " : " or ");
        buffer_string(&list, prefix);
        buffer_append(&list, word);
    }
    return buffer_text(&list).start;
}
