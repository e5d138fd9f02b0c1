/* Texture descriptions, as the driver spells them. */
#pragma once

#include "gpu/texture.h"

#include <cuda.h>

enum {
    TEXTURE_FLAGS = CU_TRSF_READ_AS_INTEGER | CU_TRSF_NORMALIZED_COORDINATES | CU_TRSF_SRGB |
                    CU_TRSF_DISABLE_TRILINEAR_OPTIMIZATION | CU_TRSF_SEAMLESS_CUBEMAP
};

enum status sampler_from_driver(const CUDA_TEXTURE_DESC *sampling, struct texture_sampler *sampler);
enum status sampler_set_flags(struct texture_sampler *sampler, unsigned flags);
unsigned sampler_flags(const struct texture_sampler *sampler);

/* Fills and checks all but the sampler. `view` may be NULL. */
enum status source_from_driver(const CUDA_RESOURCE_DESC *resource,
                               const CUDA_RESOURCE_VIEW_DESC *view, struct texture_desc *desc);

/* Binds a reference to linear memory, from the aligned address at or before `pointer`. */
enum status reference_bind_linear(struct texture_object *reference, uint64_t pointer, size_t size,
                                  const struct format *format, size_t *offset);
/* Takes the source of `desc`, if it is sound, and keeps the reference's sampler. */
enum status reference_bind(struct texture_object *reference, struct texture_desc desc);
