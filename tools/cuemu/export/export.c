/* cuemu export: writes a trace as a C program. */
#include "common/command.h"
#include "common/conversion.h"
#include "common/files.h"
#include "common/rehearsal.h"
#include "common/trace_file.h"
#include "export/blocks.h"
#include "export/calls.h"
#include "export/code.h"
#include "export/helpers.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_CALLS_IN_FUNCTION = 400, MAIN_THREAD = 1 };

/* A long trace, or one with threads, becomes several functions that main calls in turn. */
static struct {
    FILE *schedule;
    unsigned count, call_count, thread;
    bool is_open;
} parts = {.thread = MAIN_THREAD};

static bool is_thread_switch(const struct trace_statement *statement)
{
    return statement->kind == TRACE_CALL && strcmp(statement->call->name, "thread_switch") == 0;
}

static int parts_decide(const char *path)
{
    struct trace_reader *reader = trace_open(path);
    size_t count = 0;

    if (!reader)
        return EXIT_BAD_INPUT;
    for (const struct trace_statement *statement;
         !exporter.is_in_parts && (statement = trace_read(reader));) {
        count += statement->kind == TRACE_CALL;
        exporter.is_in_parts =
            count > MOST_CALLS_IN_FUNCTION || is_thread_switch(statement) ||
            (statement->kind == TRACE_CALL && strcmp(statement->call->name, "thread_end") == 0);
    }
    return trace_close(reader);
}

static void part_close(void)
{
    if (parts.is_open)
        fputs("}\n\n", exporter.calls);
    parts.is_open = false;
    parts.call_count = 0;
}

static void part_open(void)
{
    if (!exporter.is_in_parts || parts.is_open)
        return;
    parts.is_open = true;
    fprintf(exporter.calls, "static void part_%u(void)\n{\n", ++parts.count);
    if (parts.thread == MAIN_THREAD)
        fprintf(parts.schedule, "    part_%u();\n", parts.count);
    else
        fprintf(parts.schedule, "    %s(%u, part_%u);\n", helper("thread_run"), parts.thread,
                parts.count);
}

static void remark_export(const struct trace_statement *statement)
{
    part_open();
    if (statement->comment)
        fprintf(exporter.calls, "    %s", code_from_comment(statement->comment));
    fputc('\n', exporter.calls);
}

static bool step_export(void *context UNUSED, const struct replay_step *step)
{
    const struct trace_statement *statement = step->statement;

    trace_arena_reset(&exporter.arena);
    if (statement->kind == TRACE_DATA) {
        block_export(statement);
    } else if (statement->kind == TRACE_REMARK) {
        remark_export(statement);
    } else if (is_thread_switch(statement)) {
        part_close();
        parts.thread = *(const unsigned *)step->arguments[0];
    } else {
        part_open();
        call_export(step);
        if (exporter.is_in_parts && ++parts.call_count == MOST_CALLS_IN_FUNCTION)
            part_close();
    }
    return true;
}

/* The parts of the program grow side by side, in temporary files. */
static bool section_append(FILE *program, FILE *section, const char *ending)
{
    const bool is_empty = ftell(section) == 0;
    const bool is_copied =
        fflush(section) == 0 && fseek(section, 0, SEEK_SET) == 0 && stream_copy(section, program);

    fputs(is_empty ? "" : ending, program);
    return stream_close(section) && is_copied;
}

static bool program_write(FILE *program)
{
    static const char start[] = "int main(void)\n{\n";

    fputs("/* Exported from a cuemu trace. Build it with: cuemu cc -g FILE.c */\n", program);
    helper("program_heading");
    helpers_write(program);

    bool is_whole = section_append(program, exporter.prototypes, "\n");
    is_whole &= section_append(program, exporter.blocks, "");
    fputs(exporter.is_in_parts ? "" : start, program);
    is_whole &= section_append(program, exporter.variables, "\n");
    is_whole &= section_append(program, exporter.calls, exporter.is_in_parts ? "" : "\n");
    fputs(exporter.is_in_parts ? start : "", program);
    is_whole &= section_append(program, parts.schedule, "\n");
    fputs("    /* As in a replay, leaks count only where the calls ask for them. */\n"
          "    cuemu_set_options(\"check_leaks=0\");\n"
          "    return has_differences;\n}\n",
          program);
    return stream_close(program) && is_whole;
}

static int draft_write(const struct conversion *conversion)
{
    FILE *program = fopen(conversion->output.draft, "w");
    struct trace_reader *reader;

    if (!program || !(exporter.prototypes = tmpfile()) || !(exporter.blocks = tmpfile()) ||
        !(exporter.variables = tmpfile()) || !(exporter.calls = tmpfile()) ||
        !(parts.schedule = tmpfile()))
        return command_fail("cannot make a temporary file: %s", strerror(errno));
    if (parts_decide(conversion->input) != EXIT_FINE || !(reader = trace_open(conversion->input)))
        return EXIT_BAD_INPUT;

    /* The replay tells how long each array must be, and refuses a trace that reaches too far. */
    trace_rehearse((struct replay_settings){reader, .step = step_export});
    part_close();
    if (trace_close(reader) != EXIT_FINE)
        return EXIT_BAD_INPUT;
    return program_write(program) ? EXIT_FINE : output_fail(&conversion->output);
}

static int export_run(int argc, char **argv)
{
    return conversion_run(argc, argv, draft_write);
}

const struct command export_command = {
    .name = "export",
    .summary = "write a trace as a C program",
    .help =
        "usage: cuemu export [OPTION...] FILE -o FILE.c\n\n"
        "Writes one C file that makes the trace's calls and checks their results. Build it with\n"
        "`cuemu cc -g FILE.c`; it then shows the trace's findings at its own "
        "lines.\n\n" CONVERSION_HELP "\nExit status: 0 written, 2 bad input.\n",
    .run = export_run,
};
