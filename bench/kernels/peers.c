/* Every kernel on cuemu, on OpenCL and as plain C, with the same number of threads. */
#include "job.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CUEMU, OPENCL, OTHER, CONTENDERS };

struct mean {
    double logarithms;
    int count;
};

static void mean_add(struct mean *mean, bool counts, double ratio)
{
    mean->logarithms += counts ? log(ratio) : 0;
    mean->count += counts;
}

static void mean_print(const struct mean *mean, const char *what)
{
    if (mean->count)
        printf("geometric mean, %s: %.2fx\n", what, exp(mean->logarithms / mean->count));
}

static void run_plain(void *context)
{
    const struct job *job = context;

    job->plain(job->in, job->expected, job->width, job->height);
}

/* Oclgrind would take many minutes over the full sizes. */
static void shrink(struct job *job)
{
    if (job->rows_for_each_thread > 4 || job->height == 1) {
        job->width /= 64;
    } else {
        job->width = job->plain == plain_matrix_product ? 64 : 256;
        job->height = 64;
    }
}

/* The third contender is plain C on one thread, and on more it is cuemu with one worker. */
static void measure(struct job *job, const char *module, int threads, double seconds[CONTENDERS])
{
    job_prepare(job);

    struct contender contenders[] = {
        job_enter(job, cuda_open(job, module, threads), "cuemu"),
        job_enter(job, opencl_open(job), opencl_name()),
        threads == 1 ? (struct contender){run_plain, job}
                     : job_enter(job, cuda_open(job, module, 1), "cuemu"),
    };

    race(contenders, CONTENDERS, 0.6);
    for (int i = 0; i < CONTENDERS; i++) {
        seconds[i] = contenders[i].seconds;
        if (contenders[i].run != run_plain)
            job_leave(&contenders[i]);
    }
    job_release(job);
}

int main(int count, char **arguments)
{
    struct mean all = {0}, headline = {0}, other = {0};

    if (count < 3 || atoi(arguments[2]) < 1)
        give_up("usage: %s MODULE.ptx THREADS [KERNEL]", arguments[0]);

    const int threads = atoi(arguments[2]);
    const char *third = threads == 1 ? "plain C" : "1 worker";

    setenv("POCL_MAX_PTHREAD_COUNT", arguments[2], true);
    setenv("OCLGRIND_NUM_THREADS", arguments[2], true);

    const bool is_oclgrind = strcmp(opencl_name(), "Oclgrind") == 0;
    const char *peer = is_oclgrind ? "Oclgrind" : "PoCL";

    printf("\n%s, %d thread(s); times in ms, then how many times faster cuemu is\n",
           basename(arguments[1]), threads);
    printf("%-18s %9s %9s %9s %9s %9s\n", "", "cuemu", peer, third, peer, third);
    for (int i = 0; i < JOB_COUNT; i++) {
        struct job job = jobs[i];
        double seconds[CONTENDERS];

        if (count > 3 && strcmp(arguments[3], job.name) != 0)
            continue;
        if (is_oclgrind)
            shrink(&job);
        measure(&job, arguments[1], threads, seconds);

        const double against_peer = seconds[OPENCL] / seconds[CUEMU],
                     against_third = seconds[OTHER] / seconds[CUEMU];

        printf("%-18s %9.2f %9.2f %9.2f %8.2fx %8.2fx\n", job.name, seconds[CUEMU] * 1e3,
               seconds[OPENCL] * 1e3, seconds[OTHER] * 1e3, against_peer, against_third);
        fflush(stdout);
        mean_add(&all, true, against_peer);
        mean_add(&headline, job.is_headline, against_peer);
        mean_add(&other, threads > 1 || !job.has_barriers, against_third);
    }
    mean_print(&headline, "the first five against OpenCL");
    mean_print(&all, "all against OpenCL");
    mean_print(&other,
               threads == 1 ? "those with no barrier against plain C" : "against one worker");
    return 0;
}
