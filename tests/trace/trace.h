/* Replays text in a workspace. */
#pragma once

#include "support/workspace.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define HEADING "cuemu-trace 1\n"

static const char *const version_1 = SOURCE_DIR "/tests/trace/version1.trace";

#define DEVICE_11                                                                             \
    "D3D11CreateDevice(NULL, D3D_DRIVER_TYPE_HARDWARE, NULL, 0, NULL, 0, D3D11_SDK_VERSION, " \
    "&device, NULL, &context)\n"
#define DEVICE_9                                                                        \
    "Direct3DCreate9Ex(D3D_SDK_VERSION, &d3d)\nIDirect3D9Ex_CreateDeviceEx(d3d, 0, "    \
    "D3DDEVTYPE_HAL, NULL, D3DCREATE_HARDWARE_VERTEXPROCESSING, &{8, 8, .SwapEffect = " \
    "D3DSWAPEFFECT_DISCARD, .Windowed = TRUE}, NULL, &device)\n"

/* `lines` follow the heading in the file t.trace, so the first is line 2. */
static inline int lines_replay(const char *lines)
{
    char *text;

    cr_assert(asprintf(&text, HEADING "%s\n", lines) > 0);
    file_write("t.trace", text);
    free(text);
    return cuemu_run("replay t.trace");
}

struct refusal {
    const char *lines, *message;
};

static inline void refusals_expect(const struct refusal *refusals, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        cr_expect_eq(lines_replay(refusals[i].lines), 2, "%s", refusals[i].lines);
        EXPECT_IN("err", refusals[i].message);
    }
}

#define SHELL(script, ...) RUN("sh", "-c", script, COMMAND_PATH, __VA_ARGS__)
