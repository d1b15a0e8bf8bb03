# Prints a line for each op of the given .ops files: its dialect, its name and its traits, with
# `format` among them if it has one. What an op takes through `like` counts too.
function traits_of(entry,    models, count, i, shape, all) {
    all = traits[entry]
    count = split(likes[entry], models)
    for (i = 1; i <= count; i++) {
        shape = dialects[entry] SUBSEP models[i]
        all = all traits_of(shape in shapes ? shapes[shape] : ops[models[i]])
    }
    return all
}

function rest_of_line(    i, words) {
    for (i = 2; i <= NF; i++) words = words " " $i
    return words
}

FNR == 1 { dialect = FILENAME; sub(/.*\//, "", dialect); sub(/\.ops$/, "", dialect) }
/^(op|shape) / {
    if (!in_heading) dialects[++entries] = dialect
    in_heading = 1
    for (i = 2; i <= NF; i++)
        if ($1 == "op") ops[$i] = entries; else shapes[dialect, $i] = entries
}
/^ +[^ #]/ { in_heading = 0 }
/^  format( |$)/ { traits[entries] = traits[entries] " format" }
/^  traits / { traits[entries] = traits[entries] rest_of_line() }
/^  like / { likes[entries] = likes[entries] rest_of_line() }
END { for (name in ops) print dialects[ops[name]], name traits_of(ops[name]) }
