#include "common/command.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

const struct command *current_command;

int command_fail(const char *format, ...)
{
    va_list arguments;

    fprintf(stderr, "cuemu%s%s: ", current_command ? " " : "",
            current_command ? current_command->name : "");
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    return EXIT_BAD_INPUT;
}

int command_fail_file(const char *action, const char *path)
{
    return command_fail("cannot %s %s: %s", action, path, strerror(errno));
}
