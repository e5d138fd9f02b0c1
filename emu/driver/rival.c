/* Stops a process that has NVIDIA's libraries as well: its calls would be split between the two. */
#include "report/verdict.h"

#include <link.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static bool is_this_library(const struct dl_phdr_info *library)
{
    const uintptr_t here = (uintptr_t)is_this_library - library->dlpi_addr;

    for (size_t i = 0; i < library->dlpi_phnum; i++) {
        if (here - library->dlpi_phdr[i].p_vaddr < library->dlpi_phdr[i].p_memsz)
            return true;
    }
    return false;
}

static int library_check(struct dl_phdr_info *library, size_t size UNUSED, void *data UNUSED)
{
    const char *name = basename(library->dlpi_name);

    if ((strstr(name, "libcudart.so") == name || strstr(name, "libcuda.so") == name) &&
        !is_this_library(library)) {
        fprintf(stderr,
                "cuemu: NVIDIA's %s is loaded too, and would take some of the calls; link without "
                "-lcudart and -lcuda, and give nvcc -cudart none\n",
                library->dlpi_name);
        _exit(EXIT_BAD_INPUT);
    }
    return 0;
}

/* At load, as no call might reach cuemu if the other library comes first. */
__attribute__((constructor)) static void rivals_refuse(void)
{
    dl_iterate_phdr(library_check, NULL);
}
