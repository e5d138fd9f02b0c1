/* The dump_dir option: pictures of resources as a program runs. */
#pragma once

#include "resource/resource.h"

/* Writes each subresource as SEQUENCE-EVENT-NAME-INDEX-HASH.png. */
void resource_dump(struct resource *resource, const char *event);

/* XXH3 of the rows without their padding, so that it does not depend on the pitch. */
enum status subresource_hash(struct resource *resource, uint32_t index, uint64_t *hash);
