#include "gpu/registration.h"

#include "answers.h"

#include <stdlib.h>
#include <string.h>

/* The runtime's two have the same form. */
CUresult cuGraphicsGLRegisterBuffer(CUgraphicsResource *handle, unsigned buffer, unsigned flags);
CUresult cuGraphicsGLRegisterImage(CUgraphicsResource *handle, unsigned image, unsigned target,
                                   unsigned flags);
__typeof__(cuGraphicsGLRegisterBuffer) cudaGraphicsGLRegisterBuffer;
__typeof__(cuGraphicsGLRegisterImage) cudaGraphicsGLRegisterImage;

struct registration *registrations;

static CUcontext context_current(void)
{
    CUcontext context = NULL;

    DRIVER(cuCtxGetCurrent)(&context);
    return context;
}

static CUresult object_register(CUgraphicsResource *handle, const struct opengl_object *object,
                                unsigned flags, bool by_runtime)
{
    const unsigned buffer_flags =
        CU_GRAPHICS_REGISTER_FLAGS_READ_ONLY | CU_GRAPHICS_REGISTER_FLAGS_WRITE_DISCARD;

    if (object->target)
        return (by_runtime ? RUNTIME(cudaGraphicsGLRegisterImage)
                           : DRIVER(cuGraphicsGLRegisterImage))(handle, object->name,
                                                                object->target, flags);
    return (by_runtime
                ? RUNTIME(cudaGraphicsGLRegisterBuffer)
                : DRIVER(cuGraphicsGLRegisterBuffer))(handle, object->name, flags & buffer_flags);
}

struct registration *registration_create(void *resource, unsigned flags, bool is_linear,
                                         bool by_runtime)
{
    struct registration made = {.next = registrations};
    const char *problem = mirror_create(&made.mirror, resource, is_linear);

    if (problem) {
        answer_excuse("%s", problem);
        return NULL;
    }

    const CUresult code = object_register(&made.handle, &made.mirror.object, flags, by_runtime);
    if (code != CUDA_SUCCESS) {
        answer_excuse("CUDA refuses the OpenGL stand-in with error %d", code);
        mirror_destroy(&made.mirror);
        return NULL;
    }
    made.context = context_current();
    registrations = trace_needed(malloc(sizeof made));
    *registrations = made;
    return registrations;
}

void registration_forget(struct registration *registration)
{
    struct registration **link = &registrations;

    while (*link != registration)
        link = &(*link)->next;
    *link = registration->next;
    mirror_destroy(&registration->mirror);
    free(registration);
}

struct registration *registration_of_resource(const void *resource)
{
    struct registration *each = registrations;

    while (each && (each->mirror.resource != resource || each->context != context_current()))
        each = each->next;
    return each;
}

static struct registration *registration_of_handle(CUgraphicsResource handle)
{
    struct registration *each = registrations;

    while (each && each->handle != handle)
        each = each->next;
    return each;
}

void registration_before_map(const struct registration *registration)
{
    if (!registration->is_mapped)
        mirror_upload(&registration->mirror);
}

/* The driver is asked, since a call that fails may have done part of its list. */
void registration_after_call(struct registration *registration)
{
    if (registration->context != context_current())
        return;

    const CUresult code =
        DRIVER(cuGraphicsResourceGetMappedPointer)(&(CUdeviceptr){0}, NULL, registration->handle);
    if (registration->is_mapped && code == CUDA_ERROR_NOT_MAPPED)
        mirror_download(&registration->mirror);
    registration->is_mapped = code == CUDA_SUCCESS || code == CUDA_ERROR_NOT_MAPPED_AS_POINTER;
}

/* Each registration has an OpenGL object to itself, so the driver cannot see the conflict. */
static bool is_mapped_elsewhere(const struct registration *registration)
{
    for (const struct registration *other = registrations; other; other = other->next) {
        if (other != registration && other->is_mapped &&
            other->mirror.resource == registration->mirror.resource)
            return true;
    }
    return false;
}

static bool list_run(const struct trace_call *call, void *const *arguments, void *result,
                     bool is_map)
{
    const CUgraphicsResource *handles = *(CUgraphicsResource **)arguments[1];
    const int count = handles ? *(int *)arguments[0] : 0;
    struct registration *each;

    for (int i = 0; is_map && i < count && (each = registration_of_handle(handles[i])); i++) {
        if (is_mapped_elsewhere(each) && failure_is_expected()) {
            answer_excuse("another context has mapped the Direct3D resource");
            return false;
        }
        registration_before_map(each);
    }
    call->invoke(libraries_require(call->library, call->symbol), arguments, result);
    for (int i = 0; i < count && (each = registration_of_handle(handles[i])); i++)
        registration_after_call(each);
    return true;
}

/* CUDA gives an OpenGL texture every level that its size allows, whatever its storage has. */
static void level_check(void *const *arguments)
{
    const struct registration *registration =
        registration_of_handle(*(CUgraphicsResource *)arguments[1]);
    const unsigned level = *(unsigned *)arguments[3];

    if (!registration || !registration->is_mapped || !registration->mirror.object.target ||
        level < registration->mirror.shape.levels || level >= 32)
        return;

    const struct opengl_part *top = &registration->mirror.parts->opengl;
    if ((top->width | top->height | top->depth) >> level)
        answer_mark(MARK_NOT_COMPARABLE, "OpenGL has levels past a texture's own");
}

bool shared_call_run(const struct trace_call *call, void *const *arguments, void *result,
                     enum replay_outcome *outcome)
{
    const bool is_map = strstr(call->name, "GraphicsMapResources");

    if (is_map || strstr(call->name, "GraphicsUnmapResources")) {
        *outcome = list_run(call, arguments, result, is_map) ? REPLAY_RAN : REPLAY_DECLINED;
        return true;
    }
    if (strstr(call->name, "GraphicsSubResourceGetMappedArray"))
        level_check(arguments);
    if (!strstr(call->name, "GraphicsUnregisterResource"))
        return false;

    struct registration *registration = registration_of_handle(*(CUgraphicsResource *)arguments[0]);
    call->invoke(libraries_require(call->library, call->symbol), arguments, result);
    if (registration && trace_call_succeeded(call, result))
        registration_forget(registration);
    return true;
}
