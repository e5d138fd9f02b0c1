/* Start-up, unusual launch shapes, debug builds and large modules, on one worker. */
#include "job.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void time_start_up(char *on_cuemu, char *on_opencl)
{
    struct contender programs[] = {{run_program, (char *[]){on_cuemu, NULL}},
                                   {run_program, (char *[]){on_opencl, NULL}}};

    race(programs, 2, 2);
    printf("\nprocess start to first result: cuemu %.2f ms, warm PoCL %.2f ms: %.1fx\n",
           programs[0].seconds * 1e3, programs[1].seconds * 1e3,
           programs[1].seconds / programs[0].seconds);
}

/* Seconds for each item of `changed`, and that as a multiple of the usual job's. */
static void compare(const char *what, struct job changed, const char *changed_module,
                    struct job usual, const char *module)
{
    job_prepare(&changed);
    job_prepare(&usual);

    struct contender contenders[] = {
        job_enter(&changed, cuda_open(&changed, changed_module, 1), what),
        job_enter(&usual, cuda_open(&usual, module, 1), "cuemu")};

    race(contenders, 2, 0.2);
    printf("%-18s %-22s %10.4f ms %8.2fx\n", changed.name, what, contenders[0].seconds * 1e3,
           contenders[0].seconds / changed.width / changed.height /
               (contenders[1].seconds / usual.width / usual.height));
    job_leave(&contenders[0]);
    job_leave(&contenders[1]);
    job_release(&changed);
    job_release(&usual);
}

static void time_shapes(const char *module)
{
    static const struct {
        const char *what;
        int width, height;
        unsigned block[2];
    } shapes[] = {
        {"8x8 blocks", 1920, 1080, {8, 8}},
        {"32x32 blocks", 1920, 1080, {32, 32}},
        {"1x1024 blocks", 1920, 1080, {1, 1024}},
        {"7x3 blocks", 1920, 1080, {7, 3}},
        {"1x1 blocks", 1920, 1080, {1, 1}},
        {"333x777 image", 333, 777, {16, 16}},
        {"ten times the pixels", 6072, 3415, {16, 16}},
    };

    for (size_t i = 0; i < sizeof shapes / sizeof shapes[0]; i++) {
        struct job job = jobs[1];

        job.width = shapes[i].width;
        job.height = shapes[i].height;
        memcpy(job.block, shapes[i].block, sizeof job.block);
        compare(shapes[i].what, job, module, jobs[1], module);
    }
}

static void time_one_thread(const char *module)
{
    struct job job = jobs[1];

    job.width = job.height = 1;
    job.block[0] = job.block[1] = 1;
    job_prepare(&job);

    struct contender contender = job_enter(&job, cuda_open(&job, module, 0), "cuemu");

    race(&contender, 1, 0.2);
    printf("launch %s as <<<1,1>>> and wait for it: %.2f us\n", job.name, contender.seconds * 1e6);
    job_leave(&contender);
    job_release(&job);
}

struct large_module {
    char path[32];
    struct job job;
};

static void use_large_module(void *context)
{
    const struct large_module *large = context;
    struct contender contender =
        job_enter(&large->job, cuda_open(&large->job, large->path, 1), "a large module");

    job_leave(&contender);
}

/* The module, followed by renamed copies of its last kernel. */
static void time_large_module(const char *module, long megabytes)
{
    struct large_module large = {"/tmp/cuemu-bench-XXXXXX", jobs[0]};
    FILE *file = fdopen(mkstemp(large.path), "w");
    char *text = read_file(module);
    const char *last = text;

    if (!file)
        give_up("cannot create %s", large.path);
    for (const char *next = text; (next = strstr(next, ".entry ")); next++)
        last = next;
    fputs(text, file);
    for (int copy = 0; ftell(file) < megabytes * 1000000; copy++)
        fprintf(file, ".entry copy%d%s", copy, strchr(last, '('));
    fclose(file);
    large.job.width = large.job.height = 16;
    job_prepare(&large.job);

    struct contender contender = {use_large_module, &large};

    race(&contender, 1, 0.2);
    printf("load %ld MB of PTX and run one kernel: %.2f ms\n", megabytes, contender.seconds * 1e3);
    unlink(large.path);
    job_release(&large.job);
    free(text);
}

int main(int count, char **arguments)
{
    if (count < 5)
        give_up("usage: %s FIRST_ON_CUEMU FIRST_ON_OPENCL MODULE.ptx DEBUG_MODULE.ptx...",
                arguments[0]);

    const char *module = arguments[3];

    time_start_up(arguments[1], arguments[2]);
    time_one_thread(module);
    time_large_module(module, 5);
    time_large_module(module, 50);
    printf("\ntime, and the time for each item as a multiple of the usual launch's\n");
    time_shapes(module);
    for (int debug = 4; debug < count; debug++) {
        for (int i = 0; jobs[i].is_headline; i++)
            compare(basename(arguments[debug]), jobs[i], arguments[debug], jobs[i], module);
    }
    return 0;
}
