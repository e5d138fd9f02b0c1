#include "gpu/libraries.h"

#include "answers.h"
#include "complain.h"
#include "system.h"

#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char driver_name[] = "libcuda.so.1", runtime_name[] = "libcudart.so.13";
static void *driver, *runtime, *mock;

static bool mock_open(void)
{
    char program[PATH_MAX] = "", path[2 * PATH_MAX];

    if (readlink("/proc/self/exe", program, sizeof program - 1) > 0)
        *strrchr(program, '/') = '\0';
    /* The options are for the emulator that is under test. */
    unsetenv("CUEMU_OPTIONS");
    snprintf(path, sizeof path, "%s/%s", program, MOCK_FROM_PROGRAM);
    if (!(mock = library_open(path)))
        complain("cuemu's own library is missing: %s", dlerror());
    return mock;
}

static void *nvidia_open(const char *name, const char *owner)
{
    const char *toolkit = toolkit_directory();
    void *library = library_open(name);
    char path[PATH_MAX];

    snprintf(path, sizeof path, "%s/lib64/%s", toolkit, name);
    if (!library && !(library = library_open(path)))
        complain("%s is missing; it comes with %s", name, owner);
    if (library && library_symbol(library, "cuemu_set_options")) {
        complain("%s is cuemu under another name, and not NVIDIA's", name);
        return NULL;
    }
    return library;
}

bool libraries_open(void)
{
    /* First, as it refuses to load after NVIDIA's. */
    if (!mock_open())
        return false;
    driver = nvidia_open(driver_name, "NVIDIA's driver");
    runtime = nvidia_open(runtime_name, "a CUDA 13 toolkit, which CUDA_PATH may name");
    return driver && runtime;
}

trace_function libraries_find(enum trace_library library, const char *symbol)
{
    const trace_function function = library_symbol(library == TRACE_DRIVER    ? driver
                                                   : library == TRACE_RUNTIME ? runtime
                                                                              : mock,
                                                   symbol);

    if (!function)
        answer_excuse("%s has no %s",
                      library == TRACE_DRIVER    ? driver_name
                      : library == TRACE_RUNTIME ? runtime_name
                                                 : "cuemu",
                      symbol);
    return function;
}

trace_function libraries_require(enum trace_library library, const char *symbol)
{
    const trace_function function = libraries_find(library, symbol);

    if (function)
        return function;
    complain("the entry point %s is missing", symbol);
    _Exit(EXIT_NO_ANSWER);
}

/* The library's file is named after the driver's version. */
const char *libraries_driver_version(void)
{
    static char path[PATH_MAX];
    const struct link_map *map;

    if (dlinfo(driver, RTLD_DI_LINKMAP, &map) != 0 || !realpath(map->l_name, path) ||
        !strstr(path, ".so."))
        return "of unknown version";
    return strstr(path, ".so.") + strlen(".so.");
}
