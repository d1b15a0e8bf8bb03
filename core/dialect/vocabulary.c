/* The directives and template functions that definitions can name. */
#include "core/dialect/decoder.h"

extern const struct directive basic_directives[], signature_directives[], affine_directives[],
    circt_directives[];
extern const struct function basic_functions[], shape_functions[], linalg_functions[],
    llvm_functions[], stablehlo_functions[], circt_functions[];

const struct directive *const directive_tables[] = {
    basic_directives, signature_directives, affine_directives, circt_directives, NULL,
};

const struct function *const function_tables[] = {
    basic_functions,
    shape_functions,
    linalg_functions,
    llvm_functions,
    stablehlo_functions,
    circt_functions,
    NULL,
};

const struct directive *find_directive(struct text name)
{
    for (size_t i = 0; directive_tables[i]; i++)
        for (const struct directive *directive = directive_tables[i]; directive->name; directive++)
            if (text_is(name, directive->name))
                return directive;
    return NULL;
}

const struct function *find_function(struct text name)
{
    for (size_t i = 0; function_tables[i]; i++)
        for (const struct function *function = function_tables[i]; function->name; function++)
            if (text_is(name, function->name))
                return function;
    return NULL;
}
