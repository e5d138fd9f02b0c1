/* DXGI's view of the simulated adapters. */
#pragma once

#include "com/com.h"

extern const struct com_class dxgi_adapter_class;

struct com_object *dxgi_adapter_create(struct com_object *factory, struct adapter *adapter);

/* Where WARP, reference and null devices live. It is not enumerated, and has no output. */
struct adapter *dxgi_software_adapter(void);
