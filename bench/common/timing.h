/* Times several contenders in turn, so that a change in the machine's load hits them all alike. */
#pragma once

#include <stddef.h>

struct contender {
    void (*run)(void *context); /* NULL leaves the contender out */
    void *context;
    double seconds; /* the median of its runs */
};

/* With BENCH_CPU_TIME set, CPU time, children included: steadier on a busy machine. */
double seconds_now(void);

/* After one run each to warm up: at least five rounds, and more until `budget` seconds are spent.
 */
void race(struct contender *contenders, size_t count, double budget);

/* Runs a program to its end, and stops the benchmark if it fails. `arguments` is a char **. */
void run_program(void *arguments);

void give_up(const char *format, ...) __attribute__((noreturn, format(printf, 1, 2)));
void *allocate(size_t size);
/* With a NUL after the end. */
char *read_file(const char *path);
