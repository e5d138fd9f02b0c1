#include "gpu/libraries.h"

#include "answers.h"

#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { DESCRIPTION_SIZE = 512 };

const char usual_toolkit[] = "/usr/local/cuda";
const char toolkit_nvvm[] = "nvvm/lib64/libnvvm.so.4";

static const char driver_name[] = "libcuda.so.1", runtime_name[] = "libcudart.so.13";
static void *driver, *runtime, *mock;

void *library_open(const char *name)
{
    return dlopen(name, RTLD_NOW | RTLD_LOCAL);
}

trace_function library_symbol(void *library, const char *symbol)
{
    return (trace_function)dlsym(library, symbol);
}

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
    const char *toolkit = getenv("CUDA_PATH") ? getenv("CUDA_PATH") : usual_toolkit;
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
static const char *driver_version(void)
{
    static char path[PATH_MAX];
    const struct link_map *map;

    if (dlinfo(driver, RTLD_DI_LINKMAP, &map) != 0 || !realpath(map->l_name, path) ||
        !strstr(path, ".so."))
        return "of unknown version";
    return strstr(path, ".so.") + strlen(".so.");
}

static void card_describe(char *text)
{
    char name[256] = "";
    int version = 0;
    CUresult code = DRIVER(cuInit)(0);

    if (code == CUDA_SUCCESS)
        code = DRIVER(cuDeviceGetName)(name, sizeof name, 0);
    RUNTIME(cudaRuntimeGetVersion)(&version);
    if (code != CUDA_SUCCESS)
        complain("NVIDIA's driver has no usable GPU: error %d", code);
    else
        snprintf(text, DESCRIPTION_SIZE, "%s, driver %s, CUDA %d.%d, Linux", name, driver_version(),
                 version / 1000, version % 1000 / 10);
}

/* In a child, since a trace may ask what happens before cuInit. */
const char *machine_describe(void)
{
    char *text =
        mmap(NULL, DESCRIPTION_SIZE, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    const pid_t child = text == MAP_FAILED ? -1 : fork();

    if (child < 0) {
        complain("a process cannot be started");
        return NULL;
    }
    if (child == 0) {
        card_describe(text);
        _Exit(EXIT_SUCCESS);
    }
    waitpid(child, NULL, 0);
    return *text ? text : NULL;
}
