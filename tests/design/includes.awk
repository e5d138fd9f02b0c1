# Prints "FILE HEADER" for each quoted include. A name is looked up beside the file and above it,
# and then as the end of any path.
FNR == 1 { files[FILENAME] }
/^#include "/ { split($0, part, "\""); wanted[FILENAME, part[2]] }

function resolve(directory, name,    file) {
    while (sub(/\/[^\/]*$/, "", directory))
        if ((directory "/" name) in files)
            return directory "/" name
    for (file in files)
        if (substr(file, length(file) - length(name)) == "/" name)
            return file
}

END {
    for (pair in wanted) {
        split(pair, part, SUBSEP)
        if (header = resolve(part[1], part[2]))
            print part[1], header
    }
}
