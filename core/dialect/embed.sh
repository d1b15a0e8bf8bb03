#!/bin/sh
# Prints the C source that holds the given definition files. Each is named after its dialect.
set -eu
echo '#include "core/dialect/embedded.h"'
for file; do
    echo "static const char $(basename "$file" .ops)_text[] = {"
    od -An -v -td1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    echo '0};'
done
echo 'const struct embedded_dialect embedded_dialects[] = {'
for file; do
    name=$(basename "$file" .ops)
    echo "{\"$name\", {${name}_text, sizeof ${name}_text - 1}},"
done
echo '};'
echo "const size_t embedded_dialect_count = $#;"
