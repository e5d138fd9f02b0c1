#include "system.h"

#include <dlfcn.h>
#include <stdio.h>

const char usual_toolkit[] = "/usr/local/cuda";
const char toolkit_nvvm[] = "nvvm/lib64/libnvvm.so.4";

void *library_open(const char *name)
{
    return dlopen(name, RTLD_NOW | RTLD_LOCAL);
}

trace_function library_symbol(void *library, const char *symbol)
{
    return (trace_function)dlsym(library, symbol);
}

bool file_replace(const char *from, const char *to)
{
    return rename(from, to) == 0;
}
