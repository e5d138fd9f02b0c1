/* Settings, written as key=value:key=value. */
#pragma once

#include "base/status.h"

#include <stdio.h>

enum { OPTION_TEXT_SIZE = 1024 };

typedef bool option_flag;
typedef uint64_t option_number;
typedef uint64_t option_size;
typedef char option_text[OPTION_TEXT_SIZE];

struct options {
#define OPTION(kind, key, ...) option_##kind key;
#include "base/options.def"
#undef OPTION
};

/* The settings in force. They are read from the environment when the gate first opens. */
extern struct options options;

void options_set_defaults(struct options *target);
/* On failure `target` may hold the settings before the bad one. */
enum status options_parse(const char *text, struct options *target);
/* The same for text from a trace, which may set only the options that shape a run. */
enum status options_parse_traced(const char *text, struct options *target);
/* Writes those of them that differ, as options_parse reads them. */
void options_write_traced(FILE *file, const struct options *from, const struct options *to);
