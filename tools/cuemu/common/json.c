#include "common/json.h"

#include "format/arena.h"

#include <stdlib.h>
#include <string.h>

static void *json_allocate(size_t size)
{
    return trace_needed(malloc(size));
}

void json_check_allocations(void)
{
    json_set_alloc_funcs(json_allocate, free);
}

json_t *json_from_text(const char *text, size_t length)
{
    json_t *value = json_stringn(text, length);

    if (value)
        return value;

    char *plain = trace_needed(strndup(text, length));
    for (char *at = plain; *at; at++) {
        if (*at & 0x80)
            *at = '?';
    }
    value = json_string(plain);
    free(plain);
    return value;
}

json_t *json_from_string(const char *text)
{
    return json_from_text(text, strlen(text));
}

void json_add(json_t *holder, const char *key, json_t *value)
{
    if (!json_object_get(holder, key))
        json_object_set_new(holder, key, json_array());
    json_array_append_new(json_object_get(holder, key), value);
}

static int piece_write(const char *piece, size_t size, void *file)
{
    for (const char *end = piece + size, *stop; piece < end; piece = stop + 1) {
        stop = memchr(piece, '<', (size_t)(end - piece));
        fwrite(piece, 1, (size_t)((stop ? stop : end) - piece), file);
        if (!stop)
            break;
        fputs("\\u003c", file);
    }
    return 0;
}

void json_write(json_t *value, FILE *file)
{
    json_dump_callback(value, piece_write, file, JSON_COMPACT);
    json_decref(value);
}
