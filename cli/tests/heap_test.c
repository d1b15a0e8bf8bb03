/* The process's own heap, whose blocks change their kind with their size. */
#include "cli/system/heap.h"
#include "cli/system/pages.h"
#include "core/tests/sandbox.h"

enum {
    STRIDE = 4099 /* more than a page, and no multiple of one */
};

static void fill(unsigned char *block, size_t size, size_t seed)
{
    for (size_t i = 0; i < size; i += STRIDE)
        block[i] = (unsigned char)(i + seed);
}

static void expect_filled(const unsigned char *block, size_t size, size_t seed)
{
    for (size_t i = 0; i < size; i += STRIDE)
        assert_int_equal(block[i], (unsigned char)(i + seed));
}

static void a_block_keeps_its_bytes_at_every_size(void **state)
{
    struct heap *heap = *state;
    static const size_t sizes[] = {100, 1 << 20, 9 << 20, (9 << 20) + 1, 40 << 20, 10 << 20, 5000};
    unsigned char *block = NULL;
    size_t old_size = 0;
    for (size_t i = 0; i < COUNT_OF(sizes); old_size = sizes[i++]) {
        block = heap->resize(heap, block, old_size, sizes[i]);
        assert_non_null(block);
        expect_filled(block, old_size < sizes[i] ? old_size : sizes[i], i);
        fill(block, sizes[i], i + 1);
    }
    assert_null(heap->resize(heap, block, old_size, 0));
}

static void preparing_pages_changes_no_block(void **state)
{
    struct heap *heap = *state;
    size_t size = heap->arena_slab_limit;
    unsigned char *blocks[12];
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        blocks[i] = heap->resize(heap, NULL, 0, size);
        assert_non_null(blocks[i]);
        pages_prepare_run(i % 2 * 4 * size);
        fill(blocks[i], size, i);
    }
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        expect_filled(blocks[i], size, i);
        heap->resize(heap, blocks[i], size, 0);
    }
}

int main(void)
{
    struct heap heap = process_heap();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(a_block_keeps_its_bytes_at_every_size, &heap),
        cmocka_unit_test_prestate(preparing_pages_changes_no_block, &heap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
