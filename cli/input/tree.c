#include "cli/input/tree.h"

#include "core/base/interner.h"

#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>

struct search {
    struct context *context;
    string_vector *paths;
    string_vector directories; /* still to be searched */
    DIR *open;
};

/* A pipe or a device could keep the run waiting. */
static void add_entry(struct search *search, const char *path)
{
    struct stat status;
    bool is_seen = lstat(path, &status) == 0;
    if (is_seen && S_ISDIR(status.st_mode))
        VECTOR_PUSH(search->context, &search->directories, path);
    else if (!is_seen || (text_ends_with(text_from(path), TEXT(".mlir")) &&
                          (stat(path, &status) != 0 || S_ISREG(status.st_mode))))
        VECTOR_PUSH(search->context, search->paths, path);
}

static void search_directories(void *argument)
{
    struct search *search = argument;
    while (search->directories.count) {
        const char *directory = VECTOR_POP(&search->directories);
        const char *slash = text_ends_with(text_from(directory), TEXT("/")) ? "" : "/";
        search->open = opendir(directory);
        for (const struct dirent *entry;
             search->open && (errno = 0, entry = readdir(search->open));)
            if (entry->d_name[0] != '.')
                add_entry(
                    search,
                    arena_format(search->context, "%s%s%s", directory, slash, entry->d_name).start);
        if (!search->open || errno)
            VECTOR_PUSH(search->context, search->paths, directory);
        if (search->open)
            closedir(search->open);
        search->open = NULL;
    }
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

bool tree_add(struct context *context, string_vector *paths, const char *path)
{
    struct stat status;
    bool is_directory =
        strcmp(path, "-") != 0 && stat(path, &status) == 0 && S_ISDIR(status.st_mode);
    struct search search = {context, .paths = paths};
    string_vector *list = is_directory ? &search.directories : paths;
    size_t first = paths->count;
    VECTOR_PUSH(context, list, path);
    enum status outcome = host_guard(context->host, search_directories, &search);
    if (search.open)
        closedir(search.open);
    if (outcome != STATUS_OK)
        host_escape(context->host, outcome);
    if (paths->count > first)
        sort_items(paths->items + first, paths->count - first, sizeof *paths->items, compare_paths);
    return is_directory;
}

void paths_keep_distinct(struct context *context, string_vector *paths)
{
    struct interner files = {0};
    size_t count = 0;
    for (size_t i = 0; i < paths->count; i++) {
        struct stat status;
        size_t known = files.entries.count;
        if (stat(paths->items[i], &status) != 0 ||
            intern(context, &files,
                   arena_format(context, "%ju %ju", (uintmax_t)status.st_dev,
                                (uintmax_t)status.st_ino)) == known)
            paths->items[count++] = paths->items[i];
    }
    paths->count = count;
    interner_release(context, &files);
}
