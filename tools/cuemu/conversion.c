#include "conversion.h"

#include "command.h"
#include "scratch.h"
#include "text.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { COPY_SIZE = 1 << 16 };

int conversion_take(struct conversion *conversion, int letter, char **argv)
{
    if (letter == 'o')
        conversion->output = optarg;
    else if (letter == 'f')
        conversion->may_overwrite = true;
    else
        return command_fail_option(argv);
    return EXIT_FINE;
}

static int output_fail(const struct conversion *conversion)
{
    return errno == EEXIST
               ? command_fail("%s exists; add --force to replace it", conversion->output)
               : command_fail("cannot write %s: %s", conversion->output, strerror(errno));
}

static bool output_is_open(const struct conversion *conversion)
{
    const char *output = conversion->output;

    if (access(output, F_OK) != 0)
        return access(dirname(text_format("%s", output)), W_OK) == 0;
    errno = EEXIST;
    return conversion->may_overwrite && access(output, W_OK) == 0;
}

int conversion_begin(struct conversion *conversion, int argc, char **argv)
{
    struct stat input;

    if (optind != argc - 1)
        return command_fail("name one trace");
    conversion->input = argv[optind];
    if (!conversion->output)
        return command_fail("name the file to write, with -o FILE");
    if (stat(conversion->input, &input) != 0)
        return command_fail("cannot read %s: %s", conversion->input, strerror(errno));
    if (!S_ISREG(input.st_mode))
        return command_fail("%s is not a regular file", conversion->input);
    if (!output_is_open(conversion))
        return output_fail(conversion);

    const char *extension = strrchr(conversion->output, '.');
    conversion->draft = scratch_path(extension && strcmp(extension, ".gz") == 0 ? ".gz" : "");
    return EXIT_FINE;
}

bool stream_copy(FILE *from, FILE *to)
{
    static char bytes[COPY_SIZE];

    for (size_t size; (size = fread(bytes, 1, sizeof bytes, from)) > 0;) {
        if (fwrite(bytes, 1, size, to) != size)
            return false;
    }
    return !ferror(from);
}

bool stream_close(FILE *stream)
{
    const bool is_well = !ferror(stream);

    return fclose(stream) == 0 && is_well;
}

int conversion_publish(const struct conversion *conversion)
{
    FILE *draft = fopen(conversion->draft, "rb");
    FILE *output =
        draft ? fopen(conversion->output, conversion->may_overwrite ? "wb" : "wbx") : NULL;
    const bool is_copied = output && stream_copy(draft, output);
    const bool is_written = output && fclose(output) == 0 && is_copied;
    const int status = is_written ? EXIT_FINE : output_fail(conversion);
    if (draft)
        fclose(draft);
    return status;
}

struct trace_reader *trace_open(const char *path)
{
    struct trace_reader *reader = trace_reader_open(path);

    if (!reader)
        command_fail("cannot read %s: %s", path, strerror(errno));
    return reader;
}

int trace_close(struct trace_reader *reader)
{
    const char *error = trace_reader_error(reader);

    if (error)
        fprintf(stderr, "%s\n", error);
    trace_reader_close(reader);
    return error ? EXIT_BAD_INPUT : EXIT_FINE;
}

/* In an isolated job: the command's own stderr, and the one that the job was given. */
static int shown_errors = -1, held_errors = -1;

void trace_rehearse(struct replay_settings settings)
{
    struct replay_totals totals;

    /* The first control reads the environment, and ends the process if that is at fault. */
    cuemu_set_options("");
    dup2(held_errors, STDERR_FILENO);
    emulator_replay(settings, getenv("CUEMU_OPTIONS"), &totals);
    dup2(shown_errors, STDERR_FILENO);
}

struct isolation {
    struct job job;
    struct job_result result;
};

static int isolation_run(void *data)
{
    const struct job *job = data;

    held_errors = dup(STDERR_FILENO);
    dup2(shown_errors, STDERR_FILENO);
    return job->function(job->data);
}

static struct job isolation_start(size_t index UNUSED, void *data)
{
    return (struct job){.function = isolation_run, .data = &((struct isolation *)data)->job};
}

static void isolation_finish(size_t index UNUSED, const struct job_result *result, void *data)
{
    struct isolation *isolation = data;

    isolation->result = *result;
    isolation->result.errors = text_format("%s", result->errors);
}

struct job_result rehearsal_isolate(int (*function)(void *data), void *data)
{
    struct isolation isolation = {{.function = function, .data = data}, {.status = EXIT_BAD_INPUT}};

    shown_errors = dup(STDERR_FILENO);
    jobs_run(&(struct job_plan){1, 1, INFINITY, isolation_start, isolation_finish, &isolation});
    close(shown_errors);
    shown_errors = -1;
    return isolation.result;
}

struct drafting {
    struct conversion conversion;
    int (*write)(const struct conversion *conversion);
};

static int draft_write(void *data)
{
    const struct drafting *drafting = data;

    return drafting->write(&drafting->conversion);
}

int conversion_run(int argc, char **argv, int (*write)(const struct conversion *conversion))
{
    static const struct option names[] = {CONVERSION_OPTIONS, {0}};
    struct drafting drafting = {.write = write};
    struct conversion *conversion = &drafting.conversion;

    opterr = 0;
    for (int letter; (letter = getopt_long(argc, argv, "o:f", names, NULL)) != -1;) {
        if (conversion_take(conversion, letter, argv) != EXIT_FINE)
            return EXIT_BAD_INPUT;
    }
    if (conversion_begin(conversion, argc, argv) != EXIT_FINE)
        return EXIT_BAD_INPUT;

    const struct job_result result = rehearsal_isolate(draft_write, &drafting);
    if (result.signal || (result.status != EXIT_FINE && result.status != EXIT_BAD_INPUT)) {
        fputs(result.errors, stderr);
        return command_fail("the replay of %s was cut short by %s", conversion->input,
                            result.signal ? text_format("signal %d", result.signal)
                                          : text_format("exit status %d", result.status));
    }
    return result.status == EXIT_FINE ? conversion_publish(conversion) : result.status;
}

static void value_visit(struct trace_value *value,
                        void (*visit)(struct trace_value *value, void *data), void *data)
{
    if (!value)
        return;
    visit(value, data);
    for (struct trace_value *part = value->first; part; part = part->next)
        value_visit(part, visit, data);
    value_visit(value->second, visit, data);
}

void statement_visit(const struct trace_statement *statement,
                     void (*visit)(struct trace_value *value, void *data), void *data)
{
    if (statement->kind != TRACE_CALL)
        return;
    for (size_t i = 0; i < statement->call->parameter_count; i++)
        value_visit(statement->arguments[i], visit, data);
    value_visit(statement->result, visit, data);
}

void *array_reach(void *items, size_t *capacity, size_t index, size_t size)
{
    const size_t old = *capacity;

    if (index < old)
        return items;
    *capacity = 2 * index + 4;
    items = trace_needed(reallocarray(items, *capacity, size));
    memset((char *)items + old * size, 0, (*capacity - old) * size);
    return items;
}
