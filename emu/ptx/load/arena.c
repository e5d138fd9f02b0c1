#include "ptx/load/arena.h"

#include "ptx/code/environment.h"

#include <stdlib.h>
#include <string.h>

enum { PAGE_BYTES = 16384, ALIGNMENT = 16 };

/* ASan sees a read past the end of a piece only if the piece has a page to itself. */
#ifdef SANITIZED
#define HAS_OWN_PAGE(bytes) true
#else
#define HAS_OWN_PAGE(bytes) ((bytes) > PAGE_BYTES / 4)
#endif

struct arena_page {
    struct arena_page *next;
    _Alignas(ALIGNMENT) uint8_t bytes[];
};

static enum status run_until_escape(jmp_buf escape, void (*work)(void *context), void *context)
{
    const int status = setjmp(escape);

    if (status == STATUS_OK)
        work(context);
    return (enum status)status;
}

enum status arena_attempt(struct arena *arena, struct arena *other, void (*work)(void *context),
                          void *context)
{
    jmp_buf escape;
    fenv_t environment;

    arena->escape = other->escape = &escape;
    environment_enter(&environment);
    const enum status status = run_until_escape(escape, work, context);
    environment_leave(&environment);
    arena->escape = other->escape = NULL;
    return status;
}

void arena_give_up(struct arena *arena, enum status status)
{
    longjmp(*arena->escape, (int)status);
}

void arena_free(struct arena *arena)
{
    while (arena->pages) {
        struct arena_page *page = arena->pages;

        arena->pages = page->next;
        free(page);
    }
    arena->next = arena->end = NULL;
}

static uint8_t *add_page(struct arena *arena, size_t size)
{
    struct arena_page *page = calloc(1, sizeof *page + size);

    if (!page)
        arena_give_up(arena, fail_no_memory());
    page->next = arena->pages;
    arena->pages = page;
    return page->bytes;
}

void *arena_take(struct arena *arena, size_t count, size_t size)
{
    if (count > SIZE_MAX / 2 / size)
        arena_give_up(arena, fail_no_memory());

    const size_t bytes = round_up(count * size, ALIGNMENT);

    if (HAS_OWN_PAGE(bytes))
        return add_page(arena, count * size);
    if (!arena->next || bytes > (size_t)(arena->end - arena->next)) {
        arena->next = add_page(arena, PAGE_BYTES);
        arena->end = arena->next + PAGE_BYTES;
    }
    arena->next += bytes;
    return arena->next - bytes;
}

char *arena_string(struct arena *arena, const char *text, size_t length)
{
    return memcpy(arena_take(arena, length + 1, 1), text, length);
}

void *arena_make_room(struct arena *arena, void *items, uint32_t count, uint32_t *capacity,
                      size_t size)
{
    if (count < *capacity)
        return items;
    if (count > UINT32_MAX / 4)
        arena_give_up(arena, fail_no_memory());
    *capacity = count ? count * 2 : 4;

    void *larger = arena_take(arena, *capacity, size);

    return count ? memcpy(larger, items, count * size) : larger;
}
