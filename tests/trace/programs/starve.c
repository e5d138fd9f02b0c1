/* Preloaded, it fails allocation number FAILED_ALLOCATION and then makes the file "struck". */
#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>

void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *old, size_t size);

static bool is_due(void)
{
    static _Atomic unsigned long count;
    const char *nth = getenv("FAILED_ALLOCATION");

    if (!nth || ++count != strtoul(nth, NULL, 10))
        return false;
    close(creat("struck", 0666));
    errno = ENOMEM;
    return true;
}

void *malloc(size_t size)
{
    return is_due() ? NULL : __libc_malloc(size);
}

void *calloc(size_t count, size_t size)
{
    return is_due() ? NULL : __libc_calloc(count, size);
}

void *realloc(void *old, size_t size)
{
    return is_due() ? NULL : __libc_realloc(old, size);
}
