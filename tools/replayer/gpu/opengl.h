/* One headless OpenGL context, with buffers and textures that are filled and read as plain bytes.
 */
#pragma once

#include "base/util.h"

#include <cuemu/replay.h>

enum { OPENGL_ANY_DEVICE = -1 };

struct opengl_object {
    unsigned name, target; /* the target is 0 for a buffer */
    unsigned format, type; /* of a texture's bytes */
};

/* Part of a buffer, or one level of one layer. */
struct opengl_part {
    unsigned level, layer;
    unsigned width, height, depth;
    size_t offset, size;
};

/* Opens it on that CUDA device the first time. Gives what is missing, or NULL. */
const char *opengl_open(int cuda_device);
/* Only one thread at a time can have the context. Both do nothing until it is open. */
void opengl_take(void);
void opengl_let_go(void);

/* These give why it cannot be done, or NULL. */
const char *opengl_buffer_create(struct opengl_object *buffer, size_t size);
const char *opengl_texture_create(struct opengl_object *texture, const struct cuemu_shape *shape,
                                  const struct opengl_part *largest);
void opengl_object_destroy(const struct opengl_object *object);

/* A texture's rows are packed. */
void opengl_write(const struct opengl_object *object, const struct opengl_part *part,
                  const void *bytes);
void opengl_read(const struct opengl_object *object, const struct opengl_part *part, void *bytes);
