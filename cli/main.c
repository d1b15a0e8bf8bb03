#include "cli/command.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    HUGE_PAGE_SIZE = 2 << 20,
    ALLOCATOR_ROOM = 64, /* for what malloc adds to a block */
};

/* On large inputs, faults on small pages would take as long as all the parsing. */
static void *resize(struct heap *heap, void *block, size_t size)
{
    (void)heap;
    if (!size) {
        free(block);
        return NULL;
    }
    /* The kernel aligns a mapping to huge pages only if it is a whole number of them. */
    if (size >= HUGE_PAGE_SIZE)
        size = ((size + ALLOCATOR_ROOM) | (HUGE_PAGE_SIZE - 1)) - ALLOCATOR_ROOM;
    char *resized = realloc(block, size);
    if (resized && size >= HUGE_PAGE_SIZE) {
        size_t into_page = (uintptr_t)resized % (size_t)getpagesize();
        madvise(resized - into_page, size + into_page, MADV_HUGEPAGE);
    }
    return resized;
}

int main(int argc, char **argv)
{
    struct heap heap = {.resize = resize};
    if (getentropy(&heap.hash_seed, sizeof heap.hash_seed) != 0)
        heap.hash_seed = (uintptr_t)&heap;
    const char *no_color = getenv("NO_COLOR");
    struct environment environment = {stdin, stdout, stderr,
                                      isatty(STDERR_FILENO) && !(no_color && *no_color), &heap};
    signal(SIGXFSZ, SIG_IGN); /* a write then fails, and its temporary file is removed */
    setvbuf(stderr, NULL, _IOLBF, 0);
    enum exit_status status = run_command(argc, argv, &environment);
    if (fclose(stdout) != 0 && errno != EBADF && status != EXIT_ERROR) {
        fprintf(stderr, "mlir-clone: error: cannot write '<stdout>': %s\n", strerror(errno));
        return EXIT_ERROR;
    }
    return (int)status;
}
