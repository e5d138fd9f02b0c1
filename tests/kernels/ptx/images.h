/* Arrays and linear memory of every shape and format, for texture and surface cases. */
#pragma once

#include "launch.h"

enum storage { STORAGE_ARRAY, STORAGE_MIPMAPPED, STORAGE_LINEAR, STORAGE_PITCHED };

struct shape {
    const char *name, *geometry; /* the second is PTX's name */
    enum storage storage;
    unsigned dimensions; /* coordinates, apart from the layer */
    unsigned size[3];    /* as in CUDA_ARRAY3D_DESCRIPTOR */
    unsigned flags, levels;
};

struct format {
    const char *name;
    CUarray_format format;
    unsigned channel_bytes, channels;
};

struct image {
    const struct shape *shape;
    const struct format *format;
    CUDA_RESOURCE_DESC resource;
};

/* The bytes of all levels, with no padding. */
size_t image_size(const struct image *image);
/* Fills in `resource`. */
void image_create(struct image *image, const void *texels);
void image_read(const struct image *image, void *texels);
void image_destroy(const struct image *image);

/* The registers that an instruction may read, in this order; it writes d0 to d3. */
enum image_operand {
    OPERAND_X,                             /* x, y, z */
    OPERAND_LAYER = OPERAND_X + 3,         /* layer */
    OPERAND_LEVEL,                         /* level */
    OPERAND_GRADIENT,                      /* u0 to u2, v0 to v2 */
    OPERAND_OFFSET = OPERAND_GRADIENT + 6, /* o0 to o2 */
    OPERAND_COUNT = OPERAND_OFFSET + 3,
};

/* Inputs and outputs are rows of `lanes` words. The code finds its object in `handle`. */
void image_write_kernel(struct text *ptx, const char *declarations, const char *code,
                        unsigned lanes);
/* The brace-enclosed coordinates of a geometry. */
const char *coordinates_from_geometry(const char *geometry);

void textures_run(void);
void surfaces_run(void);
