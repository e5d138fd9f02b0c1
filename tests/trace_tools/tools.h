/* What the tests of minimize, export and view share. */
#pragma once

#include "trace/trace.h"

#define HERE SOURCE_DIR "/tests/trace_tools/"
#define IS_SANITIZED (sizeof SANITIZERS > 1)

/* Writes t.trace: a frame loop with one mistake, a d3d-use-while-mapped. */
static inline void long_trace_write(const char *calls)
{
    cr_assert_eq(RUN(HERE "long_trace", calls), 0);
    cr_assert_eq(rename("out", "t.trace"), 0);
}

#define TOOL(...) RUN(COMMAND_PATH, __VA_ARGS__)
#define MUST(status) cr_assert_eq(status, 0, "%s", file_read("err"))
