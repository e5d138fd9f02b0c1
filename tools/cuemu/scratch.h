/* Temporary files, in a private directory that goes when the command exits or is interrupted. */
#pragma once

/* A new path that ends with `suffix`. Ends the command with a message if there can be none. */
const char *scratch_path(const char *suffix);
