#include "replay/system.h"

#include "format/api.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifdef _WIN32

static const char directory_variable[] = "TEMP", usual_directory[] = ".";

void *pages_allocate(size_t size)
{
    return VirtualAlloc(NULL, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

void pages_free(void *pages, size_t size UNUSED)
{
    VirtualFree(pages, 0, MEM_RELEASE);
}

#else
#include <sys/mman.h>

static const char directory_variable[] = "TMPDIR", usual_directory[] = "/tmp";

void *pages_allocate(size_t size)
{
    void *pages = mmap(NULL, size, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);

    return pages == MAP_FAILED ? NULL : pages;
}

void pages_free(void *pages, size_t size)
{
    munmap(pages, size);
}

#endif

/* No call takes more than one. */
static char path[4096];

const char *file_create(const struct trace_content *content)
{
    const char *directory = getenv(directory_variable);
    const size_t size = content ? content->width * content->rows : 0;

    snprintf(path, sizeof path, "%s/cuemu-XXXXXX",
             directory && *directory ? directory : usual_directory);

    const int descriptor = mkstemp(path);
    FILE *file = descriptor >= 0 && close(descriptor) == 0 ? fopen(path, "wb") : NULL;
    const bool is_written = file && (size == 0 || fwrite(content->bytes, 1, size, file) == size);
    if (!file || fclose(file) != 0 || !is_written)
        REPLAY_REFUSE("%s cannot be written: %s", path, strerror(errno));
    if (!content)
        remove(path);
    return path;
}

void files_remove(void)
{
    if (path[0])
        remove(path);
    path[0] = '\0';
}

void pause_briefly(void)
{
    usleep(1000);
}
