/* CUEMU_OPTIONS for the programs that the command runs. */
#pragma once

/* What this process has inherited, with `options` added. */
const char *options_with(const char *options);
/* KEY="PATH", made absolute in case the program moves. NULL, with a message, if it cannot be. */
const char *option_from_path(const char *key, const char *path);
