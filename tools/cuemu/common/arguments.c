#include "common/arguments.h"

#include "common/command.h"

#include <inttypes.h>
#include <stdlib.h>

int option_next(int argc, char **argv, const char *letters, const struct option *names)
{
    opterr = 0;

    const int letter = getopt_long(argc, argv, letters, names, NULL);
    if (letter == '?')
        command_fail("'%s' is unknown or lacks its value; see --help", argv[optind - 1]);
    return letter;
}

bool option_number(const char *name, uint64_t least, uint64_t most, uint64_t *number)
{
    char *end;

    *number = strtoull(optarg, &end, 10);
    if (*optarg >= '0' && *optarg <= '9' && !*end && *number >= least && *number <= most)
        return true;
    return !command_fail("%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'", name,
                         least, most, optarg);
}

bool option_seconds(double *seconds)
{
    char *end;

    *seconds = strtod(optarg, &end);
    return (!*end && *seconds > 0) || !command_fail("'%s' is not a positive number", optarg);
}
