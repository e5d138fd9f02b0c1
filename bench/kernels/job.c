#include "job.h"

#include "pitch.h"
#include "timing.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define KERNEL(kernel) #kernel, plain_##kernel

const struct job jobs[JOB_COUNT] = {
    {KERNEL(sine_wave), 512, 512, {8, 8}, 16, FLOATS, FLOATS, .is_headline = true},
    {KERNEL(blur), 1920, 1080, {16, 16}, 4, BYTES, BYTES, .is_headline = true},
    {KERNEL(nv12_to_bgra), 1920, 1080, {32, 8}, 4, BYTES, BYTES, .is_headline = true},
    {KERNEL(mandelbrot), 1024, 1024, {16, 16}, 4, FLOATS, INTS, .is_headline = true},
    {KERNEL(reduction),
     1 << 22,
     1,
     {256, 1},
     4,
     FLOATS,
     FLOATS,
     .is_headline = true,
     .has_barriers = true},
    {KERNEL(texture_rotation), 1920, 1080, {16, 16}, 4, BYTES, BYTES, .reads_texture = true},
    {KERNEL(surface_pattern), 1920, 1080, {16, 16}, 4, FLOATS, BYTES, .writes_surface = true},
    {KERNEL(lorenz_f64), 1 << 17, 1, {128, 1}, 8, FLOATS, DOUBLES},
    {KERNEL(particles), 1 << 19, 1, {256, 1}, 32, FLOATS, FLOATS},
    {KERNEL(histogram),
     1 << 16,
     64,
     {256, 1},
     1,
     BYTES,
     INTS,
     .rows_for_each_thread = 64,
     .has_barriers = true},
    {KERNEL(transpose),
     2048,
     2048,
     {32, 8},
     4,
     FLOATS,
     FLOATS,
     .rows_for_each_thread = 4,
     .has_barriers = true},
    {KERNEL(warp_reduction), 1 << 22, 1, {256, 1}, 4, FLOATS, FLOATS, .has_barriers = true},
    {KERNEL(matrix_product), 256, 256, {16, 16}, 8, FLOATS, FLOATS, .has_barriers = true},
};

size_t job_bytes(const struct job *job)
{
    return PITCH((size_t)job->width * job->bytes_for_each_item) * job->height;
}

void job_grid(const struct job *job, unsigned grid[2])
{
    const unsigned rows =
        job->block[1] * (job->rows_for_each_thread ? job->rows_for_each_thread : 1);

    grid[0] = (job->width + job->block[0] - 1) / job->block[0];
    grid[1] = (job->height + rows - 1) / rows;
}

void job_prepare(struct job *job)
{
    unsigned char *bytes = allocate(job_bytes(job));
    unsigned state = 1;

    for (size_t i = 0; i < job_bytes(job) / sizeof(float); i++) {
        state = state * 1664525 + 1013904223;
        if (job->input == FLOATS)
            ((float *)bytes)[i] = (float)(state >> 8) * 0x1p-24F;
        else
            ((unsigned *)bytes)[i] = state ^ state >> 15;
    }
    job->in = bytes;
    job->expected = allocate(job_bytes(job));
    job->plain(job->in, job->expected, job->width, job->height);
}

void job_release(struct job *job)
{
    free(job->in);
    free(job->expected);
}

static double element_at(enum element element, const void *bytes, size_t index)
{
    switch (element) {
    case BYTES:
        return ((const unsigned char *)bytes)[index];
    case INTS:
        return ((const int *)bytes)[index];
    case FLOATS:
        return ((const float *)bytes)[index];
    default:
        return ((const double *)bytes)[index];
    }
}

/*
 * Fused multiplies and a GPU's 8-bit filter weights change the last bits. They also change when
 * some points on the edge of the Mandelbrot set escape, hence the few outliers allowed there.
 */
static void verify(const struct job *job, const void *out, const char *who)
{
    static const size_t sizes[] = {[BYTES] = 1, [INTS] = 4, [FLOATS] = 4, [DOUBLES] = 8};
    static const double tolerances[] = {[FLOATS] = 1e-4, [DOUBLES] = 1e-10};
    const size_t count = job_bytes(job) / sizes[job->output];
    size_t wrong = 0;

    for (size_t i = 0; i < count; i++) {
        const double expected = element_at(job->output, job->expected, i);
        const double tolerance =
            job->output == BYTES ? 2 : tolerances[job->output] * (1 + fabs(expected));

        wrong += !(fabs(element_at(job->output, out, i) - expected) <= tolerance);
    }
    if (wrong > (job->plain == plain_mandelbrot ? count / 200 : 0))
        give_up("%s on %s: %zu of %zu results are wrong", job->name, who, wrong, count);
}

struct contender job_enter(const struct job *job, struct runner *runner, const char *who)
{
    void *out = allocate(job_bytes(job));

    runner->run(runner);
    runner->read(runner, out);
    verify(job, out, who);
    free(out);
    return (struct contender){runner->run, runner};
}

void job_leave(struct contender *contender)
{
    struct runner *runner = contender->context;

    runner->close(runner);
}
