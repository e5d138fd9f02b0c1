#include "gpu/mirror.h"

#include "format/arena.h"
#include "gpu/libraries.h"

#include <stdlib.h>
#include <string.h>

/* The emulator's usual pitch, since a trace may hold a count that was worked out from it. */
enum { ALIGNMENT = 256 };

static bool has_downloaded;

static unsigned part_count(const struct mirror *mirror)
{
    return mirror->shape.levels * mirror->shape.layers;
}

/* Gives the size of them all. */
static size_t parts_lay_out(struct mirror *mirror, bool is_pitched)
{
    size_t end = 0;

    mirror->parts = trace_needed(calloc(part_count(mirror), sizeof *mirror->parts));
    for (unsigned i = 0; i < part_count(mirror); i++) {
        struct cuemu_subresource info;

        MOCK(cuemu_query_subresource)(mirror->resource, i, &info);

        const size_t pitch = is_pitched ? round_up(info.row_bytes, ALIGNMENT) : info.row_bytes;
        mirror->parts[i] =
            (struct mirror_part){{i % mirror->shape.levels, i / mirror->shape.levels, info.width,
                                  info.height, info.depth, end, info.size / info.row_bytes * pitch},
                                 info.row_bytes,
                                 pitch};
        end += mirror->parts[i].opengl.size;
    }
    return end;
}

const char *mirror_create(struct mirror *mirror, void *resource, bool is_linear)
{
    IUnknown *object = mirror->resource = resource;
    const char *problem = opengl_open(0);

    if (problem)
        return problem;
    if (!MOCK(cuemu_query_shape)(resource, &mirror->shape))
        return "it is given no Direct3D resource";

    const bool is_texture = mirror->shape.dimensions > 0;
    const size_t size = parts_lay_out(mirror, is_texture && is_linear);
    problem = is_texture && !is_linear
                  ? opengl_texture_create(&mirror->object, &mirror->shape, &mirror->parts->opengl)
                  : opengl_buffer_create(&mirror->object, size);
    if (problem) {
        free(mirror->parts);
        return problem;
    }
    object->lpVtbl->AddRef(object);
    mirror_upload(mirror);
    return NULL;
}

void mirror_destroy(struct mirror *mirror)
{
    IUnknown *object = mirror->resource;

    opengl_object_destroy(&mirror->object);
    object->lpVtbl->Release(object);
    free(mirror->parts);
}

void mirror_upload(const struct mirror *mirror)
{
    for (unsigned i = 0; i < part_count(mirror); i++) {
        const struct mirror_part *part = &mirror->parts[i];
        const size_t rows = part->opengl.size / part->pitch;
        uint8_t *bytes = trace_needed(calloc(1, part->opengl.size));

        MOCK(cuemu_read_subresource)(mirror->resource, i, bytes, rows * part->row_bytes);
        for (size_t y = rows; y-- > 0;)
            memmove(bytes + y * part->pitch, bytes + y * part->row_bytes, part->row_bytes);
        opengl_write(&mirror->object, &part->opengl, bytes);
        free(bytes);
    }
}

void mirror_download(const struct mirror *mirror)
{
    for (unsigned i = 0; i < part_count(mirror); i++) {
        const struct mirror_part *part = &mirror->parts[i];
        const size_t rows = part->opengl.size / part->pitch;
        uint8_t *bytes = trace_needed(calloc(1, part->opengl.size));

        opengl_read(&mirror->object, &part->opengl, bytes);
        for (size_t y = 0; y < rows; y++)
            memmove(bytes + y * part->row_bytes, bytes + y * part->pitch, part->row_bytes);
        MOCK(cuemu_write_subresource)(mirror->resource, i, bytes, rows * part->row_bytes);
        free(bytes);
    }
    has_downloaded = true;
}

bool mirrors_have_downloaded(void)
{
    return has_downloaded;
}
