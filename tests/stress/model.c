/*
 * Random interop, COM and stream calls, checked against a small model of the contract that shares
 * no code with the emulator. MODEL_CALLS and MODEL_SEED in the environment make a longer run.
 */
#include "rig/rig.h"

#include <stdlib.h>

enum { SLOTS = 6, CONTEXTS = 2, STREAMS = 3, NOBODY = -1, BYTES = 256 };

struct model_registration {
    bool exists, is_graphics, is_array;
    unsigned map_flags;
    void *handle;
};

struct model_resource {
    struct item item;
    unsigned references; /* the program's own */
    struct model_registration in[CONTEXTS];
    int mapped_in;
    uint8_t first_byte;
};

static struct model_resource resources[SLOTS];
static CUcontext contexts[CONTEXTS];
static cudaStream_t streams[CONTEXTS][STREAMS];
static int current;
static uint64_t random_state, step;
static size_t code_counts[UNKNOWN + 1];

static unsigned pick(unsigned count)
{
    random_state = random_state * 6364136223846793005u + 1442695040888963407u;
    return (unsigned)(random_state >> 33) % count;
}

static void agree(int actual, int predicted, const char *call)
{
    code_counts[predicted]++;
    if (actual != predicted)
        cr_assert_fail("step %lu, %s: %s gave %d, not %d (%s)", step, flavour_name(), call, actual,
                       predicted, cuemu_last_reason());
}

static bool is_buffer(const struct model_resource *resource)
{
    return resource->item.spec.shape == VERTEX_BUFFER;
}

/* The registration that the current flavour's name for the resource leads to, or NULL. */
static struct model_registration *named(struct model_resource *resource)
{
    struct model_registration *registration = &resource->in[current];
    const bool is_visible =
        registration->exists && registration->is_graphics == flavour.is_graphics;

    resource->item.handle = is_visible ? registration->handle : NULL;
    return is_visible ? registration : NULL;
}

static unsigned references_expected(const struct model_resource *resource)
{
    return resource->references + resource->in[0].exists + resource->in[1].exists;
}

static void resource_make(struct model_resource *resource)
{
    static const struct spec specs[] = {
        {VERTEX_BUFFER, BYTES},
        {VERTEX_BUFFER, BYTES},
        {TEXTURE_2D, 8, 8},
        {CUBE, 8},
        {TEXTURE_2D, 8, 8, .traits = STAGING},
    };
    const struct spec *spec = &specs[pick(sizeof specs / sizeof *specs)];

    *resource = (struct model_resource){
        {device.api->create(&device, spec), NULL, *spec}, 1, .mapped_in = NOBODY};
}

static void step_count(struct model_resource *resource)
{
    IUnknown *unknown = resource->item.com;

    if (resource->references == 0 || (resource->references < 3 && pick(3) == 0)) {
        resource->references++;
        agree(unknown->lpVtbl->AddRef(unknown) != references_expected(resource), OK, "AddRef");
    } else {
        resource->references--;
        agree(com_release(unknown) != references_expected(resource), OK, "Release");
    }
}

static void step_register(struct model_resource *resource)
{
    const unsigned flags =
        pick(6) ? pick(2) * (flavour.is_graphics ? SURFACE_FLAG : LEGACY_ARRAY) : 2;
    int code = OK;

    if (flags == 2 ||
        (!resource->in[current].exists && flags == LEGACY_ARRAY && is_buffer(resource)))
        code = INVALID_VALUE;
    else if (resource->in[current].exists)
        code = INVALID_HANDLE;
    else if (resource->item.spec.traits & STAGING)
        code = UNKNOWN;
    agree(call_register(&resource->item, flags), code, "register");
    if (code == OK)
        resource->in[current] = (struct model_registration){
            true, flavour.is_graphics, flavour.is_graphics ? !is_buffer(resource) : flags != 0, 0,
            resource->item.handle};
}

static void step_unregister(struct model_resource *resource)
{
    struct model_registration *registration = named(resource);
    const int state = resource->mapped_in == current ? map_state(ALREADY_MAPPED) : OK;

    agree(call_unregister(&resource->item), registration ? state : INVALID_HANDLE, "unregister");
    if (registration && state == OK)
        registration->exists = false;
}

static void step_flags(struct model_resource *resource)
{
    struct model_registration *registration = named(resource);
    const unsigned flags = pick(5) ? pick(2) : 4;
    int code = resource->mapped_in == current ? map_state(ALREADY_MAPPED) : OK;

    if (flags == 4 && !(flavour.is_graphics && flavour.library == RUNTIME))
        code = INVALID_VALUE;
    agree(call_set_map_flags(&resource->item, flags), registration ? code : INVALID_HANDLE,
          "flags");
    if (registration && code == OK)
        registration->map_flags = flags % 4;
}

static void step_batch(struct model_resource *first, bool maps)
{
    struct model_resource *list[] = {first, &resources[pick(SLOTS)]};
    const int count = pick(4) ? 1 : 2;
    const bool repeats = count == 2 && list[0] == list[1];
    bool are_named = true, are_ready = true;

    for (int i = 0; i < count; i++) {
        are_named &= named(list[i]) != NULL;
        are_ready &= list[i]->mapped_in == (maps ? NOBODY : current);
    }

    int code = are_ready && !repeats ? OK : map_state(maps ? ALREADY_MAPPED : NOT_MAPPED);
    if (!are_named || (repeats && !flavour.is_graphics))
        code = INVALID_HANDLE;
    agree((maps ? call_map_list : call_unmap_list)(
              count, (struct item *[]){&list[0]->item, &list[1]->item}, streams[current][0]),
          code, maps ? "map" : "unmap");
    for (int i = 0; i < count && (code == OK || (!maps && are_ready && code == NOT_MAPPED)); i++)
        list[i]->mapped_in = maps ? current : NOBODY;
}

static void step_map(struct model_resource *resource)
{
    step_batch(resource, true);
}

static void step_unmap(struct model_resource *resource)
{
    step_batch(resource, false);
}

/* Work goes to any stream, tied to the mapping stream by an event on each side. */
static void first_byte_write(struct model_resource *resource, void *target, bool is_array)
{
    cudaStream_t own = streams[current][0], other = streams[current][pick(STREAMS)];
    cudaEvent_t event;
    const uint8_t byte = (uint8_t)pick(256);

    agree(cudaEventCreate(&event) || cudaEventRecord(event, own) ||
              cudaStreamWaitEvent(other, event, 0),
          OK, "fork");
    agree(is_array ? (int)cudaMemcpy2DToArrayAsync(target, 0, 0, &byte, 1, 1, 1,
                                                   cudaMemcpyHostToDevice, other)
                   : (int)cudaMemsetAsync(target, byte, 1, other),
          OK, "write");
    agree(cudaEventRecord(event, other) || cudaStreamWaitEvent(own, event, 0) ||
              cudaEventDestroy(event),
          OK, "join");
    resource->first_byte = byte;
}

static void step_use(struct model_resource *resource)
{
    const struct model_registration *registration = named(resource);
    const bool wants_array = pick(2);
    const bool matches = registration && registration->is_array == wants_array;
    void *target = NULL;
    int code = OK;

    if (!registration || (!matches && !flavour.is_graphics))
        code = INVALID_HANDLE;
    else if (resource->mapped_in != current)
        code = map_state(NOT_MAPPED);
    else if (!matches)
        code = wants_array ? NOT_MAPPED_AS_ARRAY : NOT_MAPPED_AS_POINTER;
    agree(wants_array ? call_array(&resource->item, 0, 0, (cudaArray_t *)&target)
                      : call_buffer(&resource->item, &target, NULL),
          code, "get");
    if (code == OK && registration->map_flags != READ_ONLY)
        first_byte_write(resource, target, wants_array);
}

static void step_look(struct model_resource *resource)
{
    struct cuemu_resource_state state;
    uint8_t bytes[BYTES];

    agree(!cuemu_query_resource(resource->item.com, &state), OK, "query");
    agree(state.references != references_expected(resource) ||
              state.is_mapped != (resource->mapped_in != NOBODY),
          OK, "state");
    if (!state.is_mapped)
        agree(!cuemu_read_subresource(resource->item.com, 0, bytes, BYTES) ||
                  bytes[0] != resource->first_byte,
              OK, "contents");
}

static void context_make(void)
{
    agree(cuCtxCreate(&contexts[current], 0, 0), OK, "create");
    for (size_t i = 0; i < STREAMS; i++)
        agree(cudaStreamCreateWithFlags(&streams[current][i], pick(2)), OK, "stream");
}

static void step_context(struct model_resource *unused)
{
    (void)unused;
    current = (int)pick(CONTEXTS);
    agree(cuCtxSetCurrent(contexts[current]), OK, "switch");
    if (pick(50) != 0)
        return;
    agree(cuCtxDestroy(contexts[current]), OK, "destroy");
    context_make();
    for (struct model_resource *each = resources; each < resources + SLOTS; each++) {
        each->in[current].exists = false;
        each->mapped_in = each->mapped_in == current ? NOBODY : each->mapped_in;
    }
}

static uint64_t setting(const char *name, uint64_t usual)
{
    const char *text = getenv(name);

    return text ? strtoull(text, NULL, 10) : usual;
}

FLAVOURED(model, agrees_with_random_calls, GRAPHICS | RUNTIME_ONLY)
{
    static void (*const steps[])(struct model_resource *) = {
        step_count, step_register, step_unregister, step_flags, step_map,     step_map,
        step_unmap, step_use,      step_use,        step_look,  step_context,
    };
    static const int codes[] = {
        INVALID_VALUE,         ALREADY_MAPPED, NOT_MAPPED, NOT_MAPPED_AS_ARRAY,
        NOT_MAPPED_AS_POINTER, INVALID_HANDLE, UNKNOWN};
    const uint64_t last_step = setting("MODEL_CALLS", 60000);

    random_state = setting("MODEL_SEED", 1) * 31 + flavour.version;
    cuemu_expect_finding("register-every-frame");
    cuemu_expect_finding("undefined-map-flags");
    DO(cuInit(0));
    for (current = CONTEXTS - 1; context_make(), current > 0; current--)
        continue;
    for (step = 0; step < last_step; step++) {
        struct model_resource *resource = &resources[pick(SLOTS)];

        for (struct model_resource *each = resources; each < resources + SLOTS; each++) {
            if (references_expected(each) == 0)
                resource_make(each);
        }
        flavour.library = pick(3);
        flavour.is_graphics = flavour.version == 11 || pick(2);
        steps[pick(sizeof steps / sizeof *steps)](resource);
    }
    for (size_t i = 0; i < sizeof codes / sizeof *codes; i++)
        cr_expect_gt(code_counts[codes[i]], 0, "code %d never came up", codes[i]);

    for (current = 0; current < CONTEXTS; current++)
        DO(cuCtxDestroy(contexts[current]));
    DO(cuCtxSetCurrent(NULL));
    for (struct model_resource *each = resources; each < resources + SLOTS; each++) {
        while (each->references-- > 0)
            com_release(each->item.com);
    }
    cr_expect_eq(cuemu_finding_count(NULL), cuemu_finding_count("register-every-frame") +
                                                cuemu_finding_count("undefined-map-flags"));
    cuemu_reset();
}
