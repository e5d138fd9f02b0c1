/* Built once with our headers and once with NVIDIA's, for the debug information. */
#include <cuda.h>
#include <cuda_runtime_api.h>

enum {
#include "macros.def"
};

/* Debug information gives an alignment only where one is spelled out; this makes it a number. */
#define ALIGNMENTS(prefix)                                                                    \
    alignment_##prefix##1 = _Alignof(prefix##1), alignment_##prefix##2 = _Alignof(prefix##2), \
    alignment_##prefix##3 = _Alignof(prefix##3), alignment_##prefix##4 = _Alignof(prefix##4)

enum {
    ALIGNMENTS(char),
    ALIGNMENTS(uchar),
    ALIGNMENTS(short),
    ALIGNMENTS(ushort),
    ALIGNMENTS(int),
    ALIGNMENTS(uint),
    ALIGNMENTS(long),
    ALIGNMENTS(ulong),
    ALIGNMENTS(longlong),
    ALIGNMENTS(ulonglong),
    ALIGNMENTS(float),
    ALIGNMENTS(double)
};

int keeps_this_unit;
