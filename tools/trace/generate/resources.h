/* Valid Direct3D resources, whose every byte is written before it is read. */
#pragma once

#include "generate/model.h"

void direct3d_open(void);
unsigned resource_parts(const struct resource *resource);
struct extent resource_extent(const struct resource *resource, unsigned part);
const char *resource_interface(const struct resource *resource);
/* Picks the resource of this step, and creates it unless it is alive. */
void resource_choose(void);
struct resource *resource_chosen(void);
/* UpdateSubresource, up to its first comma. */
const char *resource_updater(void);
void resource_fill(unsigned index, unsigned part);
void resource_read_back(unsigned index, unsigned part);
void resource_release(unsigned index);
/* Direct3D 9 only. `output` and `area` are the lock's own arguments. */
void resource_lock(unsigned index, unsigned part, const char *output, const char *area,
                   const char *flags);
void resource_unlock(unsigned index, unsigned part);
