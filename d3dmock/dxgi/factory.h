/* DXGI factories. */
#pragma once

#include "com/com.h"

/* What CreateDXGIFactory1 makes. */
struct com_object *dxgi_factory_create(void);
