#include "common/conversion.h"

#include "common/command.h"
#include "common/rehearsal.h"
#include "common/text.h"

#include <stdio.h>
#include <sys/stat.h>

bool conversion_take(struct conversion *conversion, int letter)
{
    if (letter == 'o')
        conversion->output.path = optarg;
    conversion->output.may_overwrite |= letter == 'f';
    return letter == 'o' || letter == 'f';
}

bool conversion_begin(struct conversion *conversion, int argc, char **argv)
{
    struct stat input;

    if (optind != argc - 1)
        return !command_fail("name one trace");
    conversion->input = argv[optind];
    if (!conversion->output.path)
        return !command_fail("name the file to write, with -o FILE");
    if (stat(conversion->input, &input) != 0)
        return !command_fail_file("read", conversion->input);
    if (!S_ISREG(input.st_mode))
        return !command_fail("%s is not a regular file", conversion->input);
    return output_begin(&conversion->output);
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

    for (int letter; (letter = option_next(argc, argv, "o:f", names)) != -1;) {
        if (!conversion_take(conversion, letter))
            return EXIT_BAD_INPUT;
    }
    if (!conversion_begin(conversion, argc, argv))
        return EXIT_BAD_INPUT;

    const struct job_result result = rehearsal_isolate(draft_write, &drafting);
    if (result.signal || (result.status != EXIT_FINE && result.status != EXIT_BAD_INPUT)) {
        fputs(result.errors, stderr);
        return command_fail("the replay of %s was cut short by %s", conversion->input,
                            result.signal ? text_format("signal %d", result.signal)
                                          : text_format("exit status %d", result.status));
    }
    return result.status == EXIT_FINE && output_publish(&conversion->output) ? EXIT_FINE
                                                                             : EXIT_BAD_INPUT;
}
