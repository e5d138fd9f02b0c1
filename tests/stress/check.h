/* For the tests that are plain programs. */
#pragma once

#include <cuemu/cuemu.h>

#include <stdio.h>
#include <stdlib.h>

static inline void check(bool holds, const char *text, int line)
{
    if (holds)
        return;
    fprintf(stderr, "line %d: %s is false (%s)\n", line, text, cuemu_last_reason());
    abort();
}

#define CHECK(condition) check(condition, #condition, __LINE__)

/* Adds 1 to one word for each thread. */
static const char increment_ptx[] =
    ".version 6.0\n.target sm_52\n.address_size 64\n"
    ".global .u32 unused;\n"
    ".visible .entry increment(.param .u64 words) {\n"
    "  .reg .b32 %r<5>; .reg .b64 %rd<3>;\n"
    "  ld.param.u64 %rd1, [words];\n"
    "  mov.u32 %r1, %ctaid.x; mov.u32 %r2, %ntid.x; mov.u32 %r3, %tid.x;\n"
    "  mad.lo.u32 %r1, %r1, %r2, %r3;\n"
    "  mad.wide.u32 %rd2, %r1, 4, %rd1;\n"
    "  ld.global.u32 %r4, [%rd2]; add.u32 %r4, %r4, 1; st.global.u32 [%rd2], %r4;\n"
    "  ret;\n}\n";
