/* Memory that is freed all at once, which lets the parser and compiler give up from any depth. */
#pragma once

#include "base/status.h"

#include <setjmp.h>

struct arena {
    struct arena_page *pages;
    uint8_t *next, *end;
    jmp_buf *escape;
};

/* Runs `work`, which may end early through arena_give_up on any of the arenas. */
enum status arena_attempt(struct arena *arena, struct arena *other, void (*work)(void *context),
                          void *context);
_Noreturn void arena_give_up(struct arena *arena, enum status status);
void arena_free(struct arena *arena);

/* These give up when the host is out of memory. New memory is zeroed. */
void *arena_take(struct arena *arena, size_t count, size_t size);
char *arena_string(struct arena *arena, const char *text, size_t length);
void *arena_make_room(struct arena *arena, void *items, uint32_t count, uint32_t *capacity,
                      size_t size);

#define NEW_ARRAY(arena, type, count) ((type *)arena_take(arena, count, sizeof(type)))
#define NEW(arena, type) NEW_ARRAY(arena, type, 1)

#define LIST(type)                \
    struct {                      \
        type *items;              \
        uint32_t count, capacity; \
    }

/* The address of a new last item. Earlier items may move. */
#define APPEND(arena, list)                                                              \
    ((list).items = arena_make_room(arena, (list).items, (list).count, &(list).capacity, \
                                    sizeof *(list).items),                               \
     &(list).items[(list).count++])
