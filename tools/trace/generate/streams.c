#include "generate/streams.h"

#include <string.h>

static const char per_thread_stream[] = "2";

const char *library_pick(void)
{
    return PICK("cuda", "cu");
}

static void context_settle(void)
{
    if (model.default_stream_is_busy)
        emit("%s()", PICK("cudaDeviceSynchronize", "cuCtxSynchronize"));
    model.default_stream_is_busy = false;
}

void context_enter(unsigned context)
{
    if (context == model.context)
        return;
    context_settle();
    emit("cuCtxSetCurrent(context%u)", model.context = context);
}

const char *stream_pick(void)
{
    const unsigned stream = one_in(2) ? 0 : roll(STREAMS);

    if (stream == 0)
        return "NULL";
    context_settle();
    return stream == STREAMS - 1 ? per_thread_stream : phrase("stream%u_%u", model.context, stream);
}

void stream_settle(const char *stream)
{
    const char *library = library_pick();

    if (strcmp(stream, "NULL") == 0) {
        model.default_stream_is_busy = true;
        return;
    }
    if (!one_in(3)) {
        emit("%sStreamSynchronize(%s)", library, stream);
        return;
    }
    emit("%sEventRecord(event%u, %s)", library, model.context, stream);
    if (one_in(2)) {
        emit("%sEventSynchronize(event%u)", library, model.context);
    } else {
        emit("%sStreamWaitEvent(NULL, event%u, 0)", library, model.context);
        model.default_stream_is_busy = true;
    }
}

static void context_change(void)
{
    context_enter(one_in(4));
}

static void error_ask(void)
{
    emit("%s()", PICK("cudaGetLastError", "cudaGetLastError", "cudaPeekAtLastError"));
}

static void stream_replace(void)
{
    const char *stream = phrase("stream%u_%u", model.context, roll_between(1, STREAMS - 2));
    const char *library = library_pick();

    context_settle();
    emit("%sStreamDestroy(%s)", library, stream);
    if (one_in(3))
        emit("%s(_, %u)",
             strcmp(library, "cuda") == 0 ? "cudaStreamCreateWithFlags" : "cuStreamCreate",
             roll_between(2, 9));

    const unsigned flags = roll(2);
    emit("%sStreamCreateWithPriority(&%s, %u, %d)", library, stream, flags, 1 - (int)roll(9));
    emit("%sStreamGetPriority(%s, _)", library, stream);
}

static void stream_ask(void)
{
    const char *library = library_pick(), *stream = stream_pick();

    context_settle();
    if (one_in(2))
        emit("%sStreamGetFlags(%s, _)", library, stream);
    else
        emit("%sStreamQuery(%s)", library, stream);
}

/* The other context's event, or flags that do not exist. */
static void event_misuse(void)
{
    const char *library = library_pick(), *stream = stream_pick();
    const unsigned context = roll(CONTEXTS);

    if (one_in(2))
        emit("%sEventRecord(event%u, %s)", library, context, stream);
    else
        emit("%sStreamWaitEvent(%s, event%u, %s)", library, stream, context,
             PICK("0", "0", "2", "8"));
    stream_settle(stream);
}

void streams_step(void)
{
    static const struct action actions[] = {{3, context_change},
                                            {4, error_ask},
                                            {1, stream_replace},
                                            {2, stream_ask},
                                            {1, event_misuse}};

    actions_run_one(actions, ARRAY_SIZE(actions));
}
