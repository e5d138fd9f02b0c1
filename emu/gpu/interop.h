/*
 * The one state machine behind every generation of interop call: register, map, query, unmap and
 * unregister. Each function checks its conditions in the documented order and, if it fails,
 * changes nothing. A front end only translates the status:
 *
 *   INTEROP_UNAVAILABLE   the runtime's invalid device, the driver's invalid context
 *   FORMAT_REFUSED        unknown error in legacy calls, invalid value in graphics calls
 *   ALREADY_MAPPED, NOT_MAPPED   unknown error in the runtime's legacy calls
 *   OUT_OF_MEMORY         unknown error when the runtime registers
 */
#pragma once

#include "gpu/space.h"
#include "resource/graphics.h"

/* How a call names a resource: by its COM pointer, or by a graphics handle. */
enum dialect { DIALECT_VERTEX_BUFFER, DIALECT_D3D9, DIALECT_D3D10, DIALECT_GRAPHICS };

enum status interop_register_legacy(enum dialect dialect, const void *resource, unsigned flags);
enum status interop_register(enum graphics_api api, const void *resource, unsigned flags,
                             uint64_t *handle);
enum status interop_unregister(enum dialect dialect, const void *name);
/* Unmaps and unregisters the current context's Direct3D 9 vertex buffers. */
void interop_drop_vertex_buffers(void);
/* Reports the resources that only a registration still holds. */
void interop_report_abandoned(void);

/* The runtime's graphics call lets ReadOnly | WriteDiscard through. */
enum status interop_set_map_flags(enum dialect dialect, const void *name, unsigned flags,
                                  bool accepts_any);

/* Whether it is a list of living graphics handles, of any context. */
enum status interop_check_list(int64_t count, const void *handles);
/* `names` is an array of pointers. The legacy dialects order every stream, and ignore this one. */
enum status interop_map(enum dialect dialect, int64_t count, const void *names,
                        uint64_t stream_key);
enum status interop_unmap(enum dialect dialect, int64_t count, const void *names,
                          uint64_t stream_key);

/* A face and level, or an array index and level. DIALECT_D3D10 has its subresource in `level`. */
struct interop_part {
    unsigned layer, level;
};

struct interop_layout {
    size_t size, pitch, slice_pitch;
    size_t width, height, depth;
};

enum interop_query { QUERY_SIZE, QUERY_PITCH, QUERY_DIMENSIONS };

/* Fills all of `layout`, under the conditions of the call that `query` names. */
enum status interop_layout(enum dialect dialect, const void *name, struct interop_part part,
                           enum interop_query query, struct interop_layout *layout);
enum status interop_pointer(enum dialect dialect, const void *name, struct interop_part part,
                            enum space_kind space, uint64_t *address, size_t *size);
enum status interop_array(enum dialect dialect, const void *name, struct interop_part part,
                          uint64_t *array);
enum status interop_mipmap(const void *name, uint64_t *mipmap);
/* The 1.x call that maps and gives the pointer in one. Pass NULL if the caller's output is. */
enum status interop_map_vertex_buffer(const void *buffer, enum space_kind space, uint64_t *address,
                                      size_t *size);
