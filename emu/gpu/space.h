/*
 * Device addresses. They lie in reserved ranges that the host cannot touch, so that a stray
 * dereference faults, as it does on hardware.
 */
#pragma once

#include "base/status.h"

enum space_kind { SPACE_WIDE, SPACE_32_BIT };

/* A run of addresses, which may also be the host's. */
struct extent {
    uint64_t begin, end;
};

/* Chooses free addresses, as far as can be from those most lately used. */
enum status space_claim(enum space_kind kind, uint64_t size, struct extent *extent);
/* Claims the addresses that `extent` already names. Fails if any is taken. */
enum status space_insert(struct extent *extent);
void space_remove(struct extent *extent);

/* An extent that overlaps [begin, end), or NULL. Threads may search at the same time. */
struct extent *space_find(uint64_t begin, uint64_t end);
bool space_is_reserved(uint64_t address);
