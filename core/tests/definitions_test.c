#include "core/dialect/decoder.h"
#include "core/dialect/embedded.h"
#include "core/tests/sandbox.h"

/* Returns the number of names in the headings. */
static size_t find_all(struct context *context, const struct embedded_file *file)
{
    struct registry *registry = sandbox_registry(context);
    size_t count = 0;
    for (bool has_effects = file != embedded_definitions; file->length; file++) {
        for (struct text rest = embedded_text(file); rest.length;) {
            struct text line = text_take_line(&rest);
            if (!text_starts_with(line, TEXT("op ")))
                continue;
            text_take_word(&line);
            for (struct text name; (name = text_take_word(&line)).length; count++) {
                const struct effects *effects =
                    has_effects ? registry_effects(registry, context, name) : NULL;
                if (effects
                        ? !effects->traits && !effects->conditions.count && !effects->defaults.count
                        : !registry_find(registry, name))
                    fail_msg("'%.*s' is not found", TEXT_SHOWN(name));
            }
        }
    }
    return count;
}

/* The program compiles a definition only when it meets the op, so a fault could lie unseen. */
static void every_embedded_definition_compiles(struct context *context)
{
    assert_true(find_all(context, embedded_definitions) > 500);
    assert_true(find_all(context, embedded_effects) > 100);
    assert_true(find_all(context, embedded_equivalences) > 100);
}

static void every_embedded_constraint_compiles(struct context *context)
{
    struct registry *registry = sandbox_registry(context);
    size_t count = 0;
    for (const struct embedded_file *file = embedded_constraints; file->length; file++) {
        for (struct text rest = embedded_text(file); rest.length;) {
            struct text line = text_take_line(&rest);
            if (!text_starts_with(line, TEXT("op ")) && !text_starts_with(line, TEXT("type ")))
                continue;
            text_take_word(&line);
            for (struct text name; (name = text_take_word(&line)).length; count++)
                if (!registry_constraints(registry, name)->count)
                    fail_msg("'%.*s' is not found", TEXT_SHOWN(name));
        }
    }
    assert_true(count > 100);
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
        SANDBOX_TEST(every_embedded_constraint_compiles),
        cmocka_unit_test(no_two_directives_share_a_name),
        cmocka_unit_test(no_two_template_functions_share_a_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
