#include "record/peek.h"

#include <errno.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { PAGE = 4096, LOWEST_ADDRESS = 1 << 16 };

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
