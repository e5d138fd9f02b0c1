#include "gpu/translate.h"

#include "answers.h"
#include "gpu/registration.h"

#include <string.h>

enum { LEGACY_ARRAY_FLAG = 1 };

struct request {
    const struct trace_call *call;
    void *const *arguments;
    bool by_runtime;
};

static uint64_t input_at(const struct request *request, size_t index)
{
    return trace_number_load(request->call->parameters[index].type, request->arguments[index]);
}

/* 0 if the call has no such parameter. */
static uint64_t input_named(const struct request *request, const char *name)
{
    for (size_t i = 0; i < request->call->parameter_count; i++) {
        if (strcmp(request->call->parameters[i].name, name) == 0)
            return input_at(request, i);
    }
    return 0;
}

static void *resource_given(const struct request *request)
{
    return (void *)(uintptr_t)(input_named(request, "resource") | input_named(request, "buffer"));
}

static bool output_put(const struct request *request, size_t index, uint64_t value)
{
    const struct trace_type *type = request->call->parameters[index].type->target;
    void *output = *(void **)request->arguments[index];

    if (trace_number_narrow(type, value) != value) {
        answer_excuse("the GPU's pointers do not fit the 32-bit calls");
        return false;
    }
    if (output)
        trace_number_store(type, output, value);
    return true;
}

static bool code_is_success(int code)
{
    if (code != 0)
        answer_excuse("its graphics counterpart fails with error %d", code);
    return code == 0;
}

static struct registration *registration_need(const void *resource)
{
    struct registration *registration = registration_of_resource(resource);

    if (!registration)
        answer_excuse("its resource has no OpenGL stand-in");
    return registration;
}

/* ---- Devices ---- */

static bool device_get(const struct request *request)
{
    return output_put(request, 0, 0);
}

static bool devices_get(const struct request *request)
{
    return output_put(request, 0, 1) &&
           (input_named(request, "capacity") == 0 || output_put(request, 1, 0));
}

/* The runtime has made its context current by now, and the driver needs nothing. */
static bool device_bind(const struct request *request UNUSED)
{
    return true;
}

static bool context_create(const struct request *request)
{
    CUresult cuCtxCreate_v2(CUcontext * context, unsigned flags, CUdevice device);
    CUcontext context = NULL;

    return code_is_success(
               (int)DRIVER(cuCtxCreate_v2)(&context, (unsigned)input_named(request, "flags"), 0)) &&
           output_put(request, 0, (uintptr_t)context);
}

/* ---- Registrations ---- */

static bool graphics_register(const struct request *request)
{
    const struct registration *made =
        registration_create(resource_given(request), (unsigned)input_named(request, "flags"), false,
                            request->by_runtime);

    return made && output_put(request, 0, (uintptr_t)made->handle);
}

static bool legacy_register(const struct request *request)
{
    return registration_create(resource_given(request), 0,
                               !(input_named(request, "flags") & LEGACY_ARRAY_FLAG),
                               request->by_runtime);
}

static bool registration_end(struct registration *registration)
{
    if (!registration ||
        !code_is_success((int)DRIVER(cuGraphicsUnregisterResource)(registration->handle)))
        return false;
    registration_forget(registration);
    return true;
}

static bool legacy_unregister(const struct request *request)
{
    return registration_end(registration_need(resource_given(request)));
}

static bool map_flags_set(const struct request *request)
{
    const struct registration *registration = registration_need(resource_given(request));

    return registration && code_is_success((int)DRIVER(cuGraphicsResourceSetMapFlags)(
                               registration->handle, (unsigned)input_named(request, "flags")));
}

/* ---- Maps. A legacy one orders every stream. ---- */

static bool registration_map(struct registration *registration)
{
    if (!registration)
        return false;
    registration_before_map(registration);

    const CUresult code = DRIVER(cuGraphicsMapResources)(1, &registration->handle, NULL);
    registration_after_call(registration);
    DRIVER(cuCtxSynchronize)();
    return code_is_success((int)code);
}

static bool registration_unmap(struct registration *registration)
{
    if (!registration)
        return false;
    DRIVER(cuCtxSynchronize)();

    const CUresult code = DRIVER(cuGraphicsUnmapResources)(1, &registration->handle, NULL);
    registration_after_call(registration);
    return code_is_success((int)code);
}

static bool list_visit(const struct request *request, bool (*visit)(struct registration *))
{
    void *const *resources = *(void *const **)request->arguments[1];
    bool is_well = resources != NULL;

    for (uint64_t i = 0; is_well && i < input_at(request, 0); i++)
        is_well = visit(registration_need(resources[i]));
    return is_well;
}

static bool list_map(const struct request *request)
{
    return list_visit(request, registration_map);
}

static bool list_unmap(const struct request *request)
{
    return list_visit(request, registration_unmap);
}

/* ---- What a map gives ---- */

static const struct mirror_part *part_find(const struct request *request,
                                           CUgraphicsResource *handle)
{
    const struct registration *registration = registration_need(resource_given(request));

    if (!registration)
        return NULL;

    const struct cuemu_shape *shape = &registration->mirror.shape;
    const uint64_t index = input_named(request, "subresource") + input_named(request, "level") +
                           input_named(request, "face") * shape->levels;
    *handle = registration->handle;
    if (index < (uint64_t)shape->levels * shape->layers)
        return &registration->mirror.parts[index];
    answer_excuse("the resource has no such part");
    return NULL;
}

static bool pointer_get(const struct request *request)
{
    CUgraphicsResource handle;
    const struct mirror_part *part = part_find(request, &handle);
    CUdeviceptr pointer = 0;

    return part &&
           code_is_success(
               (int)DRIVER(cuGraphicsResourceGetMappedPointer)(&pointer, NULL, handle)) &&
           output_put(request, 0, pointer + part->opengl.offset);
}

static bool size_put(const struct request *request, size_t index)
{
    const struct mirror_part *part = part_find(request, &(CUgraphicsResource){NULL});

    return part && output_put(request, index, part->opengl.size);
}

static bool size_get(const struct request *request)
{
    return size_put(request, 0);
}

static bool pitch_get(const struct request *request)
{
    const struct mirror_part *part = part_find(request, &(CUgraphicsResource){NULL});

    return part && output_put(request, 0, part->pitch) &&
           output_put(request, 1, part->pitch * part->opengl.height);
}

static bool array_get(const struct request *request)
{
    CUgraphicsResource handle;
    const struct mirror_part *part = part_find(request, &handle);
    CUarray array = NULL;

    return part &&
           code_is_success((int)DRIVER(cuGraphicsSubResourceGetMappedArray)(
               &array, handle, part->opengl.layer, part->opengl.level)) &&
           output_put(request, 0, (uintptr_t)array);
}

/* ---- CUDA 1.x ---- */

static bool vertex_buffer_map(const struct request *request)
{
    return registration_map(registration_need(resource_given(request))) && pointer_get(request) &&
           (request->by_runtime || size_put(request, 1));
}

static bool vertex_buffer_unmap(const struct request *request)
{
    return registration_unmap(registration_need(resource_given(request)));
}

static bool vertex_buffer_register(const struct request *request)
{
    struct registration *made =
        registration_create(resource_given(request), 0, true, request->by_runtime);

    return made && (made->ends_with_session = true);
}

static bool session_end(const struct request *request UNUSED)
{
    bool is_well = true;

    for (struct registration *each = registrations, *next; each; each = next) {
        next = each->next;
        if (each->ends_with_session && each == registration_of_resource(each->mirror.resource))
            is_well &= (!each->is_mapped || registration_unmap(each)) && registration_end(each);
    }
    return is_well;
}

static const struct translation {
    const char *name; /* after the Direct3D version, and without _v1 */
    bool (*run)(const struct request *request);
} translations[] = {
    {"GetDevice", device_get},
    {"GetDevices", devices_get},
    {"SetDirect3DDevice", device_bind},
    {"CtxCreate", context_create},
    {"CtxCreateOnDevice", context_create},
    {"RegisterResource", legacy_register},
    {"UnregisterResource", legacy_unregister},
    {"ResourceSetMapFlags", map_flags_set},
    {"MapResources", list_map},
    {"UnmapResources", list_unmap},
    {"ResourceGetMappedPointer", pointer_get},
    {"ResourceGetMappedSize", size_get},
    {"ResourceGetMappedPitch", pitch_get},
    {"ResourceGetMappedArray", array_get},
    {"Begin", device_bind},
    {"End", session_end},
    {"RegisterVertexBuffer", vertex_buffer_register},
    {"UnregisterVertexBuffer", legacy_unregister},
    {"MapVertexBuffer", vertex_buffer_map},
    {"UnmapVertexBuffer", vertex_buffer_unmap},
};

static bool request_run(const struct request *request, const char *action)
{
    const size_t length = strcspn(action, "_");

    /* Even a runtime call that fails has made its context current. */
    if (request->by_runtime && strncmp(action, "GetDevice", strlen("GetDevice")) != 0 &&
        !(strcmp(action, "SetDirect3DDevice") == 0 && failure_is_expected()))
        RUNTIME(cudaFree)(NULL);
    if (failure_is_expected()) {
        answer_excuse("only a Direct3D driver could refuse it");
        return false;
    }
    if (strstr(request->call->name, "Graphics"))
        return graphics_register(request);
    for (const struct translation *each = translations;
         each < translations + ARRAY_SIZE(translations); each++) {
        if (strlen(each->name) == length && strncmp(each->name, action, length) == 0)
            return each->run(request);
    }
    answer_excuse("it has no graphics counterpart");
    return false;
}

bool call_translate(const struct trace_call *call, void *const *arguments,
                    enum replay_outcome *outcome)
{
    const char *action = strstr(call->name, "D3D");

    if (!action)
        return false;
    action += strlen("D3D");
    action += strspn(action, "0123456789");
    answer_mark(MARK_TRANSLATED, NULL);
    *outcome =
        request_run(&(struct request){call, arguments, call->library == TRACE_RUNTIME}, action)
            ? REPLAY_STOOD_IN
            : REPLAY_DECLINED;
    return true;
}
