/* The simulated machine's graphics adapters, and their memory. */
#pragma once

#include "base/status.h"

enum { MOST_ADAPTERS = 8, NO_CUDA = -1 };

struct adapter {
    unsigned index;        /* in Direct3D's order */
    int cuda_ordinal;      /* or NO_CUDA */
    char display_name[32]; /* \\.\DISPLAY1 */
    const char *description;
    uint32_t vendor_id, device_id;
    uint64_t luid;
    uint64_t used_bytes;
};

/* Takes a list such as "integrated,cuda1,cuda0", or "hybrid". */
enum status adapters_load(const char *text);

unsigned adapter_count(void);
unsigned adapter_cuda_count(void);
/* Each gives NULL when there is no such adapter. */
struct adapter *adapter_at(unsigned index);
struct adapter *adapter_from_ordinal(int cuda_ordinal);
struct adapter *adapter_from_display_name(const char *name);

uint64_t adapter_total_bytes(void);
uint64_t adapter_free_bytes(const struct adapter *adapter);
enum status adapter_charge(struct adapter *adapter, uint64_t bytes);
void adapter_refund(struct adapter *adapter, uint64_t bytes);
