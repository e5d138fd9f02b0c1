/* One kernel with its sizes and data, and the three ways of running it. */
#pragma once

#include "timing.h"

#include <stdbool.h>
#include <stddef.h>

enum element { BYTES, INTS, FLOATS, DOUBLES };

typedef void plain_function(const void *in, void *out, int width, int height);

struct job {
    const char *name;
    plain_function *plain;
    int width, height;
    unsigned block[2];
    unsigned bytes_for_each_item; /* of the input or the output, whichever is larger */
    enum element input, output;
    unsigned rows_for_each_thread; /* 0 is 1 */
    bool has_barriers, is_headline, reads_texture, writes_surface;
    void *in, *expected;
};

enum { JOB_COUNT = 13 };
extern const struct job jobs[JOB_COUNT];

/* Makes the input, and the output to expect. */
void job_prepare(struct job *job);
void job_release(struct job *job);

size_t job_bytes(const struct job *job);
void job_grid(const struct job *job, unsigned grid[2]);

/* A job that is ready to run again and again. */
struct runner {
    void (*run)(void *runner);
    /* Fetches the output. */
    void (*read)(struct runner *runner, void *out);
    void (*close)(struct runner *runner);
};

/* Runs the job once, and gives up unless its output is right. */
struct contender job_enter(const struct job *job, struct runner *runner, const char *who);
void job_leave(struct contender *contender);

struct runner *cuda_open(const struct job *job, const char *module_path, int workers);
struct runner *opencl_open(const struct job *job);
const char *opencl_name(void);

plain_function plain_sine_wave, plain_blur, plain_nv12_to_bgra, plain_mandelbrot,
    plain_texture_rotation, plain_surface_pattern, plain_lorenz_f64, plain_particles,
    plain_reduction, plain_warp_reduction, plain_histogram, plain_transpose, plain_matrix_product;
