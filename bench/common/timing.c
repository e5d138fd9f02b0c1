#include "timing.h"

#include <spawn.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { FEWEST_ROUNDS = 5, MOST_ROUNDS = 201 };

double seconds_now(void)
{
    const bool counts_cpu = getenv("BENCH_CPU_TIME");
    struct rusage children = {0};
    struct timespec now;

    if (counts_cpu)
        getrusage(RUSAGE_CHILDREN, &children);
    clock_gettime(counts_cpu ? CLOCK_PROCESS_CPUTIME_ID : CLOCK_MONOTONIC, &now);
    timeradd(&children.ru_utime, &children.ru_stime, &children.ru_utime);
    return (double)(now.tv_sec + children.ru_utime.tv_sec) +
           (double)(now.tv_nsec + children.ru_utime.tv_usec * 1000) * 1e-9;
}

static int compare_times(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double time_once(const struct contender *contender)
{
    const double start = seconds_now();

    if (contender->run)
        contender->run(contender->context);
    return seconds_now() - start;
}

void race(struct contender *contenders, size_t count, double budget)
{
    double(*times)[MOST_ROUNDS] = allocate(count * sizeof *times);
    size_t rounds = 0;

    for (size_t i = 0; i < count; i++)
        time_once(&contenders[i]);
    for (const double end = seconds_now() + budget;
         rounds < FEWEST_ROUNDS || (rounds < MOST_ROUNDS && seconds_now() < end); rounds++) {
        for (size_t i = 0; i < count; i++)
            times[i][rounds] = time_once(&contenders[i]);
    }
    for (size_t i = 0; i < count; i++) {
        qsort(times[i], rounds, sizeof(double), compare_times);
        contenders[i].seconds = times[i][rounds / 2];
    }
    free(times);
}

void run_program(void *arguments)
{
    char **words = arguments;
    pid_t child;
    int status;

    if (posix_spawnp(&child, words[0], NULL, NULL, words, environ) != 0 ||
        waitpid(child, &status, 0) != child || status != 0)
        give_up("%s failed", words[0]);
}

void give_up(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    exit(1);
}

void *allocate(size_t size)
{
    void *bytes = calloc(1, size);

    if (!bytes)
        give_up("out of memory");
    return bytes;
}

char *read_file(const char *path)
{
    FILE *file = fopen(path, "r");
    char *text = NULL;
    size_t capacity = 0;

    if (!file || getdelim(&text, &capacity, '\0', file) < 0)
        give_up("cannot read %s", path);
    fclose(file);
    return text;
}
