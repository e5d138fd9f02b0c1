/* Small values and built-in calls, and reading memory that may not be there. */
#include "record/state.h"

#include <errno.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { PAGE = 4096, LOWEST_ADDRESS = 1 << 16 };

struct trace_value *value_of_form(enum trace_form form)
{
    return VALUE(.form = form);
}

struct trace_value *value_from_number(uint64_t number)
{
    return VALUE(.form = TRACE_FORM_NUMBER, .number = number);
}

struct trace_value *value_from_name(const struct trace_name *name)
{
    return VALUE(.form = TRACE_FORM_NAME, .name = name, .type = name->type);
}

struct trace_value *value_from_text(const char *text)
{
    return trace_value_from_bytes(&recorder.arena, TRACE_FORM_TEXT, text, strlen(text));
}

struct trace_value *binding_from_name(const struct trace_name *name)
{
    return VALUE(.form = TRACE_FORM_BINDING, .name = name, .type = name->type);
}

struct trace_value *value_add(struct trace_value *base, uint64_t count, struct trace_value *unit,
                              int64_t rest)
{
    struct trace_arena *arena = &recorder.arena;

    if (count > 0)
        base = trace_value_join(
            arena, base, '+',
            trace_value_join(arena, count > 1 ? value_from_number(count) : NULL, '*', unit));
    if (rest == 0 && base)
        return base;
    return trace_value_join(arena, base, rest < 0 ? '-' : '+',
                            value_from_number(rest < 0 && base ? -(uint64_t)rest : (uint64_t)rest));
}

void call_emit(struct trace_value *result, const char *name, struct trace_value *const *arguments)
{
    struct trace_statement statement = {TRACE_CALL, .call = trace_call_find(name),
                                        .result = result};

    memcpy(statement.arguments, arguments, statement.call->parameter_count * sizeof *arguments);
    trace_write(recorder.writer, &statement);
}

/* The kernel reads the mask before it refuses the request, so the error tells which it was. */
static bool page_is_readable(uintptr_t page)
{
    const int error = errno;
    const bool is_readable =
        syscall(SYS_rt_sigprocmask, -1, page, NULL, sizeof(uint64_t)) == 0 || errno != EFAULT;

    errno = error;
    return is_readable;
}

/* A call that refuses a count never reads that far, so the program need not have that much. */
__attribute__((no_sanitize("address", "thread"))) const uint8_t *
memory_peek(struct trace_arena *arena, const void *bytes, size_t *size)
{
    const uintptr_t first = (uintptr_t)bytes;
    size_t readable = first < LOWEST_ADDRESS ? 0 : PAGE - first % PAGE;

    while (readable > 0 && readable < *size && page_is_readable(first + readable))
        readable += PAGE;
    *size = min_u64(*size, readable);

    uint8_t *copy = trace_allocate(arena, *size);
    for (size_t i = 0; i < *size; i++)
        copy[i] = ((const volatile uint8_t *)bytes)[i];
    return copy;
}
