/* Linear memory: on the device, pinned, registered and managed. */
#pragma once

#include "gpu/region.h"

/* A size of 0 gives address 0, as the runtime does; the driver's front end refuses it first. */
enum status memory_allocate(enum space_kind space, uint64_t size, uint64_t *address);
enum status memory_allocate_pitched(enum space_kind space, uint64_t row_bytes, uint64_t rows,
                                    uint64_t *address, uint64_t *pitch);
/* `kind` is REGION_PINNED or REGION_MANAGED. */
enum status memory_allocate_on_host(enum region_kind kind, uint64_t size, unsigned flags,
                                    uint64_t *address);
enum status memory_register(void *bytes, uint64_t size, unsigned flags, bool is_read_only);

/* Each waits for the context's work first. Address 0 is allowed by the first two. */
enum status memory_free(uint64_t address);
enum status memory_free_pinned(uint64_t address);
enum status memory_unregister(void *bytes);

/* The living linear region that holds `address`, or NULL. It reports nothing. */
const struct region *memory_at(uint64_t address);
/* Whether that context's kernels can use a living region. Measured: on one device, any context's.
 */
bool memory_is_in_reach(const struct region *region, const struct context *context);
/* Whether there is memory that a kernel can write and the host can watch. */
bool memory_is_shared_with_host(void);

/* For a module's variable. `kind` is REGION_VARIABLE or REGION_MANAGED; the module frees it. */
enum status memory_create_variable(enum region_kind kind, const char *name, uint64_t size,
                                   struct region **created);
/* Makes the program's own bytes managed memory, which belongs to no context. */
enum status memory_share_variable(const char *name, void *bytes, uint64_t size,
                                  struct region **created);
void memory_destroy_variable(struct region *region);
