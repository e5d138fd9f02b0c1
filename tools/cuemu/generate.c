/* cuemu generate: writes seeded traces for crosscheck. */
#include "generate/generate.h"
#include "common/arguments.h"
#include "common/command.h"
#include "common/files.h"
#include "common/output.h"

#include <inttypes.h>

static int trace_make(const char *directory, enum generate_focus focus, uint64_t seed,
                      uint64_t calls, bool may_overwrite)
{
    struct output output = {text_format("%s/%s-%" PRIu64 ".trace", directory,
                                        focus == GENERATE_DIRECT3D ? "direct3d" : "interop", seed),
                            .may_overwrite = may_overwrite};

    if (!output_begin(&output))
        return EXIT_BAD_INPUT;

    FILE *file = fopen(output.draft, "w");
    if (file)
        trace_generate(file, focus, seed, calls);
    if (!file || !stream_close(file))
        return output_fail(&output);
    return output_publish(&output) ? EXIT_FINE : EXIT_BAD_INPUT;
}

static int generate_run(int argc, char **argv)
{
    static const struct option options[] = {
        {"seed", required_argument, NULL, 's'},  {"count", required_argument, NULL, 'n'},
        {"calls", required_argument, NULL, 'c'}, {"direct3d", no_argument, NULL, 'd'},
        {"force", no_argument, NULL, 'f'},       {0}};
    enum generate_focus focus = GENERATE_INTEROP;
    uint64_t seed = 1, count = 1, calls = 1000;
    const char *directory = NULL;
    bool may_overwrite = false;
    int status = EXIT_FINE;

    for (int option; (option = option_next(argc, argv, "fo:", options)) != -1;) {
        if (option == 'o')
            directory = optarg;
        else if (option == 'd')
            focus = GENERATE_DIRECT3D;
        else if (option == 'f')
            may_overwrite = true;
        else if (option == '?' ||
                 (option == 's' && !option_number("--seed", 0, UINT32_MAX, &seed)) ||
                 (option == 'n' && !option_number("--count", 1, 100000, &count)) ||
                 (option == 'c' && !option_number("--calls", 1, 100000000, &calls)))
            return EXIT_BAD_INPUT;
    }
    if (!directory || optind < argc)
        return command_fail("give -o DIRECTORY, and no other arguments but options");
    if (!directory_make(directory))
        return EXIT_BAD_INPUT;
    for (uint64_t i = 0; i < count && status == EXIT_FINE; i++)
        status = trace_make(directory, focus, seed + i, calls, may_overwrite);
    return status;
}

const struct command generate_command = {
    "generate",
    "write seeded traces of valid and invalid calls",
    "usage: cuemu generate [OPTION...] -o DIRECTORY\n\n"
    "Writes traces for `cuemu crosscheck`: calls over resource types, formats, flags, contexts "
    "and\n"
    "streams, of which many fail and none has an undefined outcome. Each is named after its "
    "seed.\n\n"
    "  --seed N     the first seed; 1 by default\n"
    "  --count N    how many traces; 1 by default\n"
    "  --calls N    at least this many calls in each; 1000 by default\n"
    "  --direct3d   Direct3D calls only\n"
    "  -f, --force  overwrite files\n",
    generate_run,
};
