#include "core/dialect/decoder.h"
#include "core/dialect/embedded.h"
#include "core/tests/sandbox.h"

/* The program compiles a definition only when it meets the op, so a fault could lie unseen. */
static void every_embedded_definition_compiles(struct context *context)
{
    struct registry *registry = sandbox_registry(context);
    size_t count = 0;
    for (size_t i = 0; i < embedded_dialect_count; i++) {
        for (struct text rest = embedded_dialects[i].text; rest.length;) {
            struct text line = text_take_line(&rest);
            if (!text_starts_with(line, TEXT("op ")))
                continue;
            text_take_word(&line);
            for (struct text name; (name = text_take_word(&line)).length; count++)
                if (!registry_find(registry, name))
                    fail_msg("'%.*s' is not found", TEXT_SHOWN(name));
        }
    }
    assert_true(count > 500);
}

static void no_two_directives_share_a_name(void **state)
{
    (void)state;
    for (size_t i = 0; directive_tables[i]; i++)
        for (const struct directive *directive = directive_tables[i]; directive->name; directive++)
            assert_ptr_equal(find_directive(text_from(directive->name)), directive);
}

static void no_two_template_functions_share_a_name(void **state)
{
    (void)state;
    for (size_t i = 0; function_tables[i]; i++)
        for (const struct function *function = function_tables[i]; function->name; function++)
            assert_ptr_equal(find_function(text_from(function->name)), function);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(every_embedded_definition_compiles),
        cmocka_unit_test(no_two_directives_share_a_name),
        cmocka_unit_test(no_two_template_functions_share_a_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
