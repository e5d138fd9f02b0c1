/* Starts a program that has WinMain in place of main. */
#include "report/finding.h"
#include "win32/call.h"
#include "win32/wide.h"

#include <stdio.h>

/* Quotes as the Windows C library unquotes: backslashes double only before a quotation mark. */
static void argument_write(FILE *line, const char *argument)
{
    size_t backslashes = 0;

    if (*argument && !strpbrk(argument, " \t\"")) {
        fputs(argument, line);
        return;
    }
    fputc('"', line);
    for (;; argument++) {
        if (*argument == '"' || !*argument) {
            for (backslashes += *argument == '"'; backslashes > 0; backslashes--)
                fputc('\\', line);
        }
        fputc(*argument ? *argument : '"', line);
        if (!*argument)
            return;
        backslashes = *argument == '\\' ? backslashes + 1 : 0;
    }
}

/* The arguments after the program's name. It lasts as long as the process. */
static char *command_line(char **argv)
{
    static char *text;
    size_t size;
    FILE *line = open_memstream(&text, &size);

    for (size_t i = 1; line && argv[0] && argv[i]; i++) {
        if (i > 1)
            fputc(' ', line);
        argument_write(line, argv[i]);
    }
    if (!line || fclose(line) != 0)
        report_fatal("there is no memory for the command line");
    return text;
}

int cuemu_run_winmain(int (*entry)(HINSTANCE, HINSTANCE, LPSTR, int), char **argv)
{
    return entry(GetModuleHandleA(NULL), NULL, command_line(argv), SW_SHOWDEFAULT);
}

int cuemu_run_wwinmain(int (*entry)(HINSTANCE, HINSTANCE, LPWSTR, int), char **argv)
{
    static wchar_t *volatile line; /* kept, as the narrow one is, where a leak checker sees it */
    const char *narrow = command_line(argv);
    const size_t size = strlen(narrow) + 1;

    line = memory_require(calloc(size, sizeof *line), "the command line");
    wide_fill(line, size, narrow);
    return entry(GetModuleHandleA(NULL), NULL, line, SW_SHOWDEFAULT);
}
