#include "common/layout.h"

#include "common/command.h"
#include "common/text.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char *layout_program(void)
{
    char *program = realpath("/proc/self/exe", NULL);

    if (program)
        return memory_keep(program);
    command_fail("cannot tell where this program is: /proc/self/exe: %s", strerror(errno));
    return NULL;
}

static const char *directory_find(const char *installed, const char *built, const char *landmark)
{
    const char *const candidates[] = {installed, built};
    const char *program = layout_program();
    char found[PATH_MAX];

    if (!program)
        return NULL;
    const char *home = dirname(text_format("%s", program));

    for (size_t i = 0; i < ARRAY_SIZE(candidates); i++)
        if (realpath(text_format("%s/%s", home, candidates[i]), found) &&
            access(text_format("%s/%s", found, landmark), R_OK) == 0)
            return text_format("%s", found);
    command_fail("cannot find %s in '%s/%s'; the command must stay beside the rest of cuemu "
                 "(link to it instead of copying it)",
                 landmark, home, installed);
    return NULL;
}

const char *layout_headers(void)
{
    return directory_find(HEADERS_FROM_COMMAND, "../include/cuemu", "cuda/cuda_runtime.h");
}

const char *layout_libraries(void)
{
    return directory_find(LIBRARIES_FROM_COMMAND, "../lib", "libcuemu.so");
}
