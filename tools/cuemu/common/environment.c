#include "common/environment.h"

#include "common/command.h"
#include "common/text.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char *options_with(const char *options)
{
    const char *inherited = getenv("CUEMU_OPTIONS");

    return inherited && *inherited ? text_format("%s:%s", inherited, options) : options;
}

const char *option_from_path(const char *key, const char *path)
{
    char *directory = path[0] == '/' ? NULL : getcwd(NULL, 0);
    const char *absolute = directory ? text_format("%s/%s", directory, path) : path;
    const char quote = strchr(absolute, '"') ? '\'' : '"';

    free(directory);
    if (!strchr(absolute, quote))
        return text_format("%s=%c%s%c", key, quote, absolute, quote);
    command_fail("the path %s cannot hold both kinds of quote", absolute);
    return NULL;
}
