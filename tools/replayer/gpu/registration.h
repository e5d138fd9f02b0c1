/* What CUDA has registered, and the graphics calls that Direct3D shares with OpenGL. */
#pragma once

#include "gpu/libraries.h"
#include "gpu/mirror.h"
#include "replay/replay.h"

struct registration {
    CUgraphicsResource handle;
    CUcontext context;
    struct mirror mirror;
    bool is_mapped;
    bool ends_with_session; /* it is a CUDA 1.x vertex buffer */
    struct registration *next;
};

extern struct registration *registrations; /* newest first */

/* NULL, with an excuse, if OpenGL or CUDA refuses. */
struct registration *registration_create(void *resource, unsigned flags, bool is_linear,
                                         bool by_runtime);
/* Once CUDA has unregistered it. */
void registration_forget(struct registration *registration);
/* The current context's, or NULL. */
struct registration *registration_of_resource(const void *resource);

/* Around a map or an unmap, whether or not it succeeds. */
void registration_before_map(const struct registration *registration);
void registration_after_call(struct registration *registration);

/* Runs a map, unmap or unregister as it is written. False for any other call. */
bool shared_call_run(const struct trace_call *call, void *const *arguments, void *result,
                     enum replay_outcome *outcome);
