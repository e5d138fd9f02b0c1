#include "record/state.h"

#include <stdlib.h>
#include <string.h>

struct recorder recorder;
_Thread_local struct recorded_call *current_call;

const char *text_adopt(char *text)
{
    recorder.borrowed = text;

    const char *copy = trace_copy(&recorder.arena, text, strlen(text));
    recorder.borrowed = NULL;
    free(text);
    return copy;
}

void statement_write(const struct trace_statement *statement)
{
    if (!recorder.obstacle)
        trace_write(recorder.writer, statement);
}
