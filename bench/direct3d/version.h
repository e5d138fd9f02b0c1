/* What the benchmark does with one version of Direct3D. All textures have 4-byte texels. */
#pragma once

#include <windows.h>

#define CALL(object, method, ...) (object)->lpVtbl->method(object, ##__VA_ARGS__)
#define MUST(call) result_require(call, #call)

struct frame {
    UINT width, height;
    char *in, *out;
};

struct version {
    const char *name;
    unsigned copies; /* of a frame, in one round trip */
    void (*open)(void);
    void (*close)(void);
    void (*create_and_release)(void);
    void (*frame_open)(const struct frame *frame);
    void (*frame_close)(void);
    /* Uploads `in`, and reads it back into `out`. */
    void (*round_trip)(const struct frame *frame);
};

extern const struct version d3d9_version, d3d10_version, d3d11_version;

void result_require(HRESULT result, const char *call);
void frame_copy(const struct frame *frame, void *to, size_t to_pitch, const void *from,
                size_t from_pitch);

static inline UINT frame_pitch(const struct frame *frame)
{
    return frame->width * 4;
}
