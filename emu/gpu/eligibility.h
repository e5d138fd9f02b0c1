/* Which devices and resources CUDA accepts, and why it refuses the others. */
#pragma once

#include "resource/graphics.h"

/* Whether the current context can work with the device at all. */
enum status device_check_usable(const struct graphics_object *device, bool is_legacy);
enum status device_check_well(const struct graphics_object *device);
enum status resource_check_registrable(const struct resource *resource, enum graphics_api api,
                                       bool is_legacy);
