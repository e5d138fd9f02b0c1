#include "common/progress.h"

#include <stdarg.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

static const double patience_seconds = 0.5, refresh_seconds = 0.1;

static double next_refresh;
static bool is_on_terminal, is_shown;

double seconds_now(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

bool progress_is_due(void)
{
    if (next_refresh <= 0) {
        is_on_terminal = isatty(STDERR_FILENO);
        next_refresh = seconds_now() + patience_seconds;
    }
    return is_on_terminal && seconds_now() >= next_refresh;
}

void progress_show(const char *format, ...)
{
    va_list arguments;

    progress_erase();
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\r', stderr);
    next_refresh = seconds_now() + refresh_seconds;
    is_shown = true;
}

void progress_erase(void)
{
    if (is_shown)
        fputs("\033[K", stderr);
    is_shown = false;
}
