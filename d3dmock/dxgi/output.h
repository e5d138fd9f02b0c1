/* The one monitor of each adapter, and its display modes. */
#pragma once

#include "com/com.h"

extern const struct com_class dxgi_output_class;

struct com_object *dxgi_output_create(struct com_object *adapter);

/* Whether a swap chain and a monitor can have this format. */
bool dxgi_format_is_displayable(DXGI_FORMAT format);
