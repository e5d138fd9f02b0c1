/* One source for cuemu and for Wine. ./run builds the second, and compares them. */
#include "version.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_COPIES = 4, ROUNDS = 9, CREATIONS_A_ROUND = 500 };

static _Noreturn void give_up(const char *what)
{
    fprintf(stderr, "direct3d_frames: %s\n", what);
    exit(1);
}

void result_require(HRESULT result, const char *call)
{
    if (FAILED(result))
        give_up(call);
}

void frame_copy(const struct frame *frame, void *to, size_t to_pitch, const void *from,
                size_t from_pitch)
{
    const size_t row = frame_pitch(frame);

    if (to_pitch == row && from_pitch == row) {
        memcpy(to, from, row * frame->height);
        return;
    }
    for (size_t y = 0; y < frame->height; y++)
        memcpy((char *)to + y * to_pitch, (const char *)from + y * from_pitch, row);
}

static size_t frame_size(const struct frame *frame)
{
    return (size_t)frame_pitch(frame) * frame->height;
}

static char *bytes_allocate(const struct frame *frame)
{
    char *bytes = malloc(frame_size(frame));

    if (!bytes)
        give_up("out of memory");
    return bytes;
}

static double microseconds_now(void)
{
    LARGE_INTEGER count, frequency;

    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&frequency);
    return (double)count.QuadPart * 1e6 / (double)frequency.QuadPart;
}

/* Every texel differs from its neighbours, and from the trip before. */
static double trip_time(const struct frame *frame, void (*trip)(const struct frame *frame))
{
    static uint32_t next;

    for (size_t i = 0; i < frame_size(frame) / sizeof next; i++)
        ((uint32_t *)frame->in)[i] = ++next * 2654435761u;

    const double start = microseconds_now();
    trip(frame);
    const double time = microseconds_now() - start;

    if (memcmp(frame->in, frame->out, frame_size(frame)) != 0)
        give_up("the frame came back changed");
    return time;
}

/* The same number of copies as a round trip, through as many buffers. */
static char *relays[MOST_COPIES];

static void memcpy_trip(const struct frame *frame)
{
    const char *from = frame->in;

    for (char **relay = relays; *relay; from = *relay++)
        memcpy(*relay, from, frame_size(frame));
    memcpy(frame->out, from, frame_size(frame));
}

/* With no `name`, it makes one trip and prints nothing. */
static void frames_run(const struct version *version, UINT width, UINT height, const char *name)
{
    struct frame frame = {width, height, NULL, NULL};

    frame.in = bytes_allocate(&frame);
    frame.out = bytes_allocate(&frame);
    version->frame_open(&frame);
    trip_time(&frame, version->round_trip);
    if (name) {
        for (unsigned i = 0; i + 1 < version->copies; i++)
            relays[i] = bytes_allocate(&frame);
        trip_time(&frame, memcpy_trip);
        for (int round = 0; round < ROUNDS; round++) {
            printf("%s %f\n", name, trip_time(&frame, version->round_trip));
            printf("%s-memcpy %f\n", name, trip_time(&frame, memcpy_trip));
        }
        for (unsigned i = 0; i + 1 < version->copies; i++)
            free(relays[i]);
    }
    version->frame_close();
    free(frame.in);
    free(frame.out);
}

static void creations_run(const struct version *version)
{
    for (int round = 0; round < ROUNDS; round++) {
        const double start = microseconds_now();

        for (int i = 0; i < CREATIONS_A_ROUND; i++)
            version->create_and_release();
        printf("create %f\n", (microseconds_now() - start) / CREATIONS_A_ROUND);
    }
}

int main(int count, char **arguments)
{
    const struct version *const versions[] = {&d3d9_version, &d3d10_version, &d3d11_version};
    const struct version *version = NULL;

    for (size_t i = 0; count == 3 && i < ARRAYSIZE(versions); i++) {
        if (strcmp(arguments[1], versions[i]->name) == 0)
            version = versions[i];
    }
    if (!version || (strcmp(arguments[2], "once") != 0 && strcmp(arguments[2], "measure") != 0)) {
        fputs("usage: direct3d_frames d3d9|d3d10|d3d11 once|measure\n", stderr);
        return 2;
    }
    version->open();
    if (strcmp(arguments[2], "once") == 0) {
        frames_run(version, 256, 256, NULL);
    } else {
        creations_run(version);
        frames_run(version, 1920, 1080, "1080p");
        frames_run(version, 3840, 2160, "4K");
    }
    version->close();
    return 0;
}
