/* Handles by which another device, of any Direct3D version, opens a resource. */
#pragma once

#include "resource/resource.h"

/* The handle is the same each time, and lasts as long as the resource. */
enum status resource_share(struct resource *resource, void **handle);
/* Gives no new reference. */
enum status resource_from_shared(const void *handle, struct resource **resource);
