#include "cli/tests/scratch.h"

#include <dirent.h>
#include <ftw.h>
#include <limits.h>
#include <unistd.h>

struct scratch {
    char path[PATH_MAX], previous[PATH_MAX];
};

int enter_scratch(void **state)
{
    struct scratch *scratch = *state = malloc(sizeof *scratch);
    const char *base = getenv("TMPDIR");
    snprintf(scratch->path, PATH_MAX, "%s/mlir-clone-test.XXXXXX", base ? base : "/tmp");
    return getcwd(scratch->previous, PATH_MAX) && mkdtemp(scratch->path) ? chdir(scratch->path)
                                                                         : -1;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status;
    (void)kind;
    (void)place;
    return remove(path);
}

int leave_scratch(void **state)
{
    struct scratch *scratch = *state;
    bool has_failed = chdir(scratch->previous) != 0 ||
                      nftw(scratch->path, remove_entry, 8, FTW_DEPTH | FTW_PHYS) != 0;
    free(scratch);
    return has_failed;
}

void write_file(const char *path, const char *contents)
{
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    fputs(contents, file);
    assert_int_equal(fclose(file), 0);
}

void assert_file_holds(const char *path, const char *contents)
{
    size_t length;
    char *actual = read_file(path, &length);
    assert_string_equal(actual, contents);
    free(actual);
}

size_t count_files(void)
{
    size_t count = 0;
    DIR *directory = opendir(".");
    if (!directory)
        give_up("cannot list the working directory");
    while (readdir(directory))
        count++;
    closedir(directory);
    return count - 2;
}
