/*
 * An OpenGL object that stands in for a registered Direct3D resource. The resource itself is the
 * mock's. Its bytes go to the GPU before each map, and come back after each unmap.
 */
#pragma once

#include "gpu/opengl.h"

struct mirror_part {
    struct opengl_part opengl;
    size_t row_bytes, pitch;
};

struct mirror {
    void *resource; /* with a reference */
    struct cuemu_shape shape;
    struct opengl_object object;
    struct mirror_part *parts; /* at level + layer * levels */
};

/* A texture that `is_linear` becomes pitched rows in a buffer. Gives why it cannot be made, or
 * NULL. */
const char *mirror_create(struct mirror *mirror, void *resource, bool is_linear);
void mirror_destroy(struct mirror *mirror);

void mirror_upload(const struct mirror *mirror);
void mirror_download(const struct mirror *mirror);
/* Whether any of the mock's bytes have come from the GPU. */
bool mirrors_have_downloaded(void);
