/* What a device can do: its formats, sample counts and optional features. */
#pragma once

#include "d3d1x/device.h"

EITHER_ALIKE(counter_info, COUNTER_INFO);

/* The D3D11_FORMAT_SUPPORT bits of a format, which may be NULL. */
UINT format_support(const struct device *device, const struct format *format);
/* Whether the format, or for a typeless one any typed form of it, has one of these bits. */
bool format_family_supports(const struct device *device, const struct format *format, UINT bits);
bool format_is_typeless(const struct format *format);
/* Whether bytes may be copied from one format to the other. */
bool formats_are_copyable(const struct device *device, const struct format *a,
                          const struct format *b);
bool format_takes_samples(const struct device *device, const struct format *format, UINT count);

/* Fails with a reason on a code that is no format. */
enum status format_find(DXGI_FORMAT code, const struct format **format);

HRESULT device_CheckFormatSupport(struct com_object *self, DXGI_FORMAT code, UINT *support);
HRESULT device_CheckMultisampleQualityLevels(struct com_object *self, DXGI_FORMAT code, UINT count,
                                             UINT *levels);
HRESULT device_CheckFeatureSupport(struct com_object *self, D3D11_FEATURE feature, void *data,
                                   UINT size);
void device_CheckCounterInfo(struct com_object *self, counter_info_out info);
