/* Makes resources, lays out their bytes, and frees them. */
#pragma once

#include "resource/state.h"

/* Gives one reference. The caller has applied its own API's rules; this refuses only the absurd. */
enum status resource_create(const struct resource_desc *desc, struct adapter *adapter,
                            struct resource **created);
void resource_retain(struct resource *resource);
void resource_release(struct resource *resource);

uint32_t resource_full_chain(uint64_t width, uint32_t height, uint32_t depth);

/* The bytes of a subresource, valid until the call ends. It checks no rule; see access.h. */
enum status resource_bytes(struct resource *resource, uint32_t index, uint8_t **bytes);

/* Makes a new resource with one 2D subresource live in the program's own packed rows. */
enum status resource_borrow_memory(struct resource *resource, void *bytes);

/* Moves the contents to rows with `extra` more bytes of padding than the least. */
enum status resource_set_padding(struct resource *resource, size_t extra);
