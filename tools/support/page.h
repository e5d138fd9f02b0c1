/* The parts of the support page. Each prints its Markdown. */
#pragma once

#include "tokens.h"

/* `headers` is the preprocessed Direct3D headers, which say what could have been there. */
void functions_print(const char *library_path, const struct source *headers);
void methods_print(const struct source *headers);
