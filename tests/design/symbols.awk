# Reads compile_commands.json and the objects that it names. Prints "FILE OTHER" where one uses a
# symbol that the other defines, and lists the symbols that nothing uses in the file `unused`.
function value(line) {
    sub(/^[^:]*: "/, "", line)
    sub(/",?$/, "", line)
    return line
}

function object_read(object, file,    command, target, is_written) {
    target = object
    sub(/\.dir\/.*/, "", target)
    is_written = file ~ /^(emu|d3dmock|tools)\//
    command = "readelf --syms --wide '" object "' 2>/dev/null"
    while ((command | getline) > 0) {
        if ($5 != "GLOBAL" && $5 != "WEAK")
            continue
        if ($7 == "UND") {
            is_used[$8]
            if (is_written)
                uses[file, target, $8]
        } else if (is_written) {
            definer[$8] = definer[target, $8] = file
            # The call tables declare every body, and only the library has exports.
            if ($8 !~ /^(main$|impl_)/ && ($6 == "HIDDEN" || file !~ /^(emu|d3dmock|tools\/trace\/record)\//))
                offers[file, $8]
        }
    }
    # Some tests are built only on request.
    if (close(command) && is_written)
        print "cannot read " object >unused
}

$1 == "\"directory\":" { directory = value($0) }
$1 == "\"command\":" { match($0, / -o [^ ]+/); object = directory "/" substr($0, RSTART + 4, RLENGTH - 4) }
$1 == "\"file\":" {
    file = value($0)
    if (index(file, root) == 1)
        file = substr(file, length(root) + 1)
    object_read(object, file)
}

END {
    for (key in uses) {
        split(key, part, SUBSEP)
        if ((part[2], part[3]) in definer)
            print part[1], definer[part[2], part[3]]
        else if (part[3] in definer)
            print part[1], definer[part[3]]
    }
    for (key in offers) {
        split(key, part, SUBSEP)
        if (!(part[2] in is_used))
            print part[1] ": no other file uses " part[2] >unused
    }
}
