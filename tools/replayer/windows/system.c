#include "system.h"

#include <errno.h>
#include <windows.h>

const char usual_toolkit[] = "C:/Program Files/NVIDIA GPU Computing Toolkit/CUDA/v13.0";
const char toolkit_nvvm[] = "nvvm/bin/x64/nvvm64_40_0.dll";

void *library_open(const char *name)
{
    return LoadLibraryA(name);
}

trace_function library_symbol(void *library, const char *symbol)
{
    return (trace_function)GetProcAddress(library, symbol);
}

bool file_replace(const char *from, const char *to)
{
    errno = EACCES;
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING);
}
