/* Direct3D's use of a resource: it waits for CUDA's unmap, and reports what it should not do. */
#pragma once

#include "resource/box.h"
#include "resource/resource.h"

/* For a use that moves no bytes. The functions below and in transfer.h do this themselves. */
void resource_touch(struct resource *resource);

/* Begins a read or write of `box` by the simulated GPU. */
enum status resource_open(struct resource *resource, uint32_t index, const struct byte_box *box,
                          enum access access, struct rows *rows);

/*
 * Gives the program the rows of `box` (NULL: all) until the last unlock. The resource must be
 * RESOURCE_LOCKABLE. Pass ACCESS_WRITE for a discarding or write-only lock. A locked subresource
 * gives STATUS_ALREADY_LOCKED unless `may_nest`.
 */
enum status resource_lock(struct resource *resource, uint32_t index, const struct box *box,
                          enum access access, bool may_nest, struct rows *rows);
enum status resource_unlock(struct resource *resource, uint32_t index);

/* Before a discarding lock. A GPU gives other memory, so the old bytes must not be found there. */
enum status resource_spoil(struct resource *resource, uint32_t index);

/* A draw or dispatch reads these subresources, or `size` bytes of a buffer, or renders to one. */
void resource_draw_from(struct resource *resource, uint32_t first, uint32_t count);
void resource_draw_from_bytes(struct resource *buffer, uint64_t offset, uint64_t size);
void resource_draw_to(struct resource *resource, uint32_t index);

/* Warns if the subresource lacks a draw's result, which `site` is about to read. */
void resource_check_rendered(const struct resource *resource, uint32_t index,
                             const struct site *site);

/* For a Reset or ResizeBuffers that `resource` blocks: warns if CUDA has it registered. */
void resource_explain_blocking(const struct resource *resource);
