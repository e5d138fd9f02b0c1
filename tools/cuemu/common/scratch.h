/* Temporary files, which go when the command exits or is interrupted. */
#pragma once

/* A new path that ends with `suffix`. Ends the command with a message if there can be none. */
const char *scratch_path(const char *suffix);
/* An empty file in the directory of `neighbour`. NULL, with errno set, if there can be none. */
const char *scratch_file_beside(const char *neighbour, const char *suffix);
