/* Texture and surface objects, and the references that a module declares. */
#pragma once

#include "gpu/region.h"
#include "texture/image.h"

enum texture_source { SOURCE_NONE, SOURCE_ARRAY, SOURCE_MIPMAP, SOURCE_LINEAR, SOURCE_PITCHED };

struct texture_desc {
    enum texture_source source;
    uint64_t address;            /* of linear memory, or an array's handle */
    const struct format *format; /* of linear memory; for an array, NULL or a view's */
    size_t width, height, pitch; /* of linear memory; the width is in texels */
    bool has_view;
    uint32_t first_level, last_level, first_layer, last_layer;
    struct texture_sampler sampler;
};

struct texture_object {
    struct gpu_object object;
    struct texture_desc desc;
    /* What a reference keeps for a binding to linear memory. */
    const struct format *linear_format;
    size_t linear_size, linear_offset;
};

/* `kind` is HANDLE_TEXTURE, HANDLE_SURFACE or, except to create, HANDLE_REFERENCE. */
enum status texture_create(enum handle_kind kind, const struct texture_desc *desc, uint64_t *key);
enum status texture_destroy(enum handle_kind kind, uint64_t key);
enum status texture_find(enum handle_kind kind, uint64_t key, struct texture_object **found);

/* Checks the memory that a description names. A front end then stores it in a reference. */
enum status texture_check_source(const struct texture_desc *desc);
/* Checks the filter and read mode against the format. */
enum status texture_check_sampler(const struct texture_desc *desc);

/* A reference is unbound at first. Its module frees it with object_bury. */
struct texture_object *reference_create(void);
/* One that belongs to no module, for texture_destroy to free. */
enum status reference_create_alone(uint64_t *key);

/* The format that a kernel reads. NULL if nothing is bound. */
const struct format *texture_format(const struct texture_desc *desc);
/* Only 8- and 16-bit integers heed the sampler's wish. */
bool texture_reads_normalized(const struct texture_desc *desc);

/* Describes the texture to a kernel. `bytes` is the first byte of its region. */
void texture_describe(const struct texture_desc *desc, const struct region *region, uint8_t *bytes,
                      struct texture *texture);
/* For linear memory: how many bytes it spans. */
uint64_t texture_linear_size(const struct texture_desc *desc);
