/* The part of a Direct3D 10 or 11 device that DXGI knows. Its parent is its adapter. */
#pragma once

#include "generated/dxgi.h"

struct dxgi_device;

/* Makes a 2D texture that has only a private reference, the caller's. */
typedef HRESULT dxgi_surface_maker(struct dxgi_device *device, struct com_object *parent,
                                   const DXGI_SURFACE_DESC *desc, DXGI_USAGE usage,
                                   struct com_object **texture);

/* What DXGI asks of Direct3D. */
struct dxgi_renderer {
    dxgi_surface_maker *create_surface;
    /* Waits until this thread may use the immediate context. */
    void (*await_turn)(struct dxgi_device *device);
    void (*unbind)(struct com_object *texture, bool only_as_target);
    bool (*has_referenced_view)(struct com_object *texture);
};

struct dxgi_device {
    struct com_object object;
    const struct dxgi_renderer *renderer;
    UINT frame_latency; /* 0 is the default */
    INT thread_priority;
};

/* The base of the device's class, and its IDXGIDevice face. */
extern const struct com_class dxgi_device_class;
extern const struct IDXGIDevice2_methods dxgi_device_methods;

/* DXGI_ERROR_DEVICE_REMOVED, with a reason, once the device has been removed. */
HRESULT dxgi_device_check(const struct dxgi_device *device);
