#include "format/arena.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CHUNK_SIZE = 1 << 16, ALIGNMENT = 16, EXIT_NO_MEMORY = 2 };

struct trace_chunk {
    struct trace_chunk *older;
    size_t size;
    _Alignas(ALIGNMENT) char bytes[];
};

void (*trace_shortage_handler)(void);

void *trace_needed(void *memory)
{
    if (!memory) {
        if (trace_shortage_handler)
            trace_shortage_handler();
        fputs("cuemu: there is no memory left for the trace, so it ends here\n", stderr);
        _Exit(EXIT_NO_MEMORY);
    }
    return memory;
}

void *trace_allocate(struct trace_arena *arena, size_t size)
{
    size = round_up(size + !size, ALIGNMENT);
    if (!arena->chunks || size > (size_t)(arena->end - arena->next)) {
        const size_t room = max_u64(size, CHUNK_SIZE);
        struct trace_chunk *chunk = trace_needed(malloc(sizeof *chunk + room));

        *chunk = (struct trace_chunk){arena->chunks, room};
        *arena = (struct trace_arena){chunk, chunk->bytes, chunk->bytes + room};
    }
    arena->next += size;
    return memset(arena->next - size, 0, size);
}

void *trace_copy(struct trace_arena *arena, const void *bytes, size_t size)
{
    void *copy = trace_allocate(arena, size + 1);

    return size ? memcpy(copy, bytes, size) : copy;
}

void trace_arena_reset(struct trace_arena *arena)
{
    struct trace_chunk *chunk = arena->chunks;

    if (chunk && !chunk->older && chunk->size == CHUNK_SIZE)
        arena->next = chunk->bytes;
    else
        trace_arena_free(arena);
}

void trace_arena_free(struct trace_arena *arena)
{
    for (struct trace_chunk *chunk = arena->chunks, *older; chunk; chunk = older) {
        older = chunk->older;
        free(chunk);
    }
    *arena = (struct trace_arena){0};
}

char *trace_text_room(struct trace_text *text, size_t size)
{
    if (size >= text->capacity - text->length) {
        const size_t capacity = 2 * (text->length + size) + 256;

        text->bytes = trace_needed(realloc(text->bytes, capacity));
        text->capacity = capacity;
    }
    return text->bytes + text->length;
}

void trace_text_add(struct trace_text *text, const char *more)
{
    const size_t length = strlen(more);

    memcpy(trace_text_room(text, length), more, length + 1);
    text->length += length;
}

const char *trace_text_take(struct trace_text *text)
{
    *trace_text_room(text, 0) = '\0';
    text->length = 0;
    return text->bytes;
}
