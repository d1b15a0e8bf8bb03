#!/bin/sh
# Runs mlir-clone once for each function of a file whose name starts with `case_`, and prints a line
# for each: its error, or else its warning, or else the ops of its listing, or else "done".
#
#   each.sh FILE ARGUMENT...
#
# In an argument, {} stands for the function, and THIS for its lines that end in `// this`.
set -uf
file=$1
shift

# Prints the name of each case, and its marked lines.
list_cases() {
    awk '
        sub(/^[a-z._]* @case_/, "") {
            sub(/\(.*/, "")
            printf "%s%s ", count++ ? "\n" : "", $0
            comma = ""
        }
        /\/\/ this$/ { printf "%s%d", comma, NR; comma = "," }
        END { print "" }' "$file"
}

summarise() {
    awk -v name="$1" '
        / (error|warning): |^mlir-clone: / {
            sub(/^[^ ]*/, "")
            said = $0
            if (!/^ warning/)
                exit
        }
        /^[a-z.-]*:[0-9]+:[0-9]+: / {
            sub(/^[^ ]* (%[^ ]* = )?"?/, "")
            sub(/[ "(].*/, "")
            said = said " " $0
        }
        END { print name ":" (said ? said : " done") }'
}

list_cases | while read -r name lines; do
    # shellcheck disable=SC2046
    mlir-clone $(echo "$*" | sed "s/{}/@case_$name/g; s/THIS/$lines/") "$file" 2>&1 |
        summarise "$name"
done
