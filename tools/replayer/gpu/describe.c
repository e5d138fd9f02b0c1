/* Names the card, the driver and the runtime. */
#include "complain.h"
#include "gpu/libraries.h"
#include "machine.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { DESCRIPTION_SIZE = 512 };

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
        snprintf(text, DESCRIPTION_SIZE, "%s, driver %s, CUDA %d.%d, Linux", name,
                 libraries_driver_version(), version / 1000, version % 1000 / 10);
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
