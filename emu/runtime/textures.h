/* Sampling, as the runtime spells it. */
#pragma once

#include "base/status.h"
#include "texture/image.h"

#include <texture_types.h>

enum status sampler_from_reference(const struct textureReference *reference, bool reads_normalized,
                                   struct texture_sampler *sampler);
