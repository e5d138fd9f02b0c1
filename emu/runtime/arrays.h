/* Texel formats, as the runtime spells them. */
#pragma once

#include "base/status.h"
#include "resource/format.h"

#include <driver_types.h>

enum status format_from_description(const struct cudaChannelFormatDesc *channels,
                                    const struct format **format);
struct cudaChannelFormatDesc description_from_format(const struct format *format);
