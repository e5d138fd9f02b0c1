#include "record/shortage.h"

_Thread_local jmp_buf *shortage_escape;

void shortage_handle(void)
{
    if (!shortage_escape)
        return;
    recorder.is_short = true;
    recorder.obstacle = "the host is out of memory";
    trace_writer_retract(recorder.writer);
    longjmp(*shortage_escape, 1);
}
