/* Texel formats, as the driver spells them. */
#pragma once

#include "base/status.h"
#include "resource/format.h"

#include <cuda.h>

enum status format_from_driver(CUarray_format code, unsigned channels,
                               const struct format **format);
CUarray_format driver_format_code(const struct format *format);

/* The formats of a resource view. NULL stands for 0, the array's own. */
enum status format_from_view(unsigned code, const struct format **format);
unsigned view_format_code(const struct format *format);
