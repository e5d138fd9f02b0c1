/* What the subcommands that turn a trace into another file have in common. */
#pragma once

#include "emulator/emulator.h"
#include "jobs.h"

#include <getopt.h>
#include <stdio.h>

struct conversion {
    const char *input, *output;
    const char *draft; /* a temporary file, which becomes the output if all goes well */
    bool may_overwrite;
};

#define CONVERSION_OPTIONS                    \
    {"output", required_argument, NULL, 'o'}, \
    {                                         \
        "force", no_argument, NULL, 'f'       \
    }
#define CONVERSION_HELP                          \
    "  -o, --output FILE    the file to write\n" \
    "  -f, --force          replace it if it exists\n"

/* Takes one of CONVERSION_OPTIONS. These three print the cause, and give an exit status. */
int conversion_take(struct conversion *conversion, int letter, char **argv);
/* Takes the input's name, and refuses an output that could not be written later. */
int conversion_begin(struct conversion *conversion, int argc, char **argv);
int conversion_publish(const struct conversion *conversion);

/*
 * All of a subcommand with no other options. `write` makes the draft, in a process of its own, so
 * that the emulator's findings are not printed and do not become the exit status.
 */
int conversion_run(int argc, char **argv, int (*write)(const struct conversion *conversion));

/* Prints the cause if it gives NULL. */
struct trace_reader *trace_open(const char *path);
/* Prints the reader's error, if it has one, and closes it. Gives an exit status. */
int trace_close(struct trace_reader *reader);
/* Replays with the options of the environment over the trace's. */
void trace_rehearse(struct replay_settings settings);

/* Runs `function` as a job with no time limit. What it prints during a rehearsal is held back. */
struct job_result rehearsal_isolate(int (*function)(void *data), void *data);

/* Calls `visit` for each value in a call's arguments and result, in the order written. */
void statement_visit(const struct trace_statement *statement,
                     void (*visit)(struct trace_value *value, void *data), void *data);

/* Copies the rest of a stream. */
bool stream_copy(FILE *from, FILE *to);
/* False if any write to it has failed. */
bool stream_close(FILE *stream);

/* Makes `items` long enough to have one at `index`. New ones are zeroed. */
void *array_reach(void *items, size_t *capacity, size_t index, size_t size);
#define ARRAY_REACH(items, capacity, index) \
    ((items) = array_reach(items, &(capacity), index, sizeof *(items)))
