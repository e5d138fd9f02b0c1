#include "record/state.h"

struct recorder recorder;
_Thread_local struct recorded_call *current_call;

void statement_write(const struct trace_statement *statement)
{
    if (!recorder.obstacle)
        trace_write(recorder.writer, statement);
}
