#include "rig/rig.h"

#include <stdio.h>

enum { MOST_ITEMS = 256, MOST_FLAVOURS = 15 };

struct device device;
static struct item items[MOST_ITEMS];
static size_t item_count;

static bool is_chosen(unsigned choice, unsigned group, unsigned member)
{
    return !(choice & group) || choice & member;
}

struct criterion_test_params rig_flavours(unsigned choice)
{
    static struct flavour chosen[MOST_FLAVOURS];
    size_t count = 0;

    for (unsigned i = 0; i < 18; i++) {
        const struct flavour each = {i % 3, 9 + i / 3 % 3, i / 9};

        if ((each.is_graphics || each.version < 11) &&
            is_chosen(choice, LEGACY | GRAPHICS, each.is_graphics ? GRAPHICS : LEGACY) &&
            is_chosen(choice, D3D9 | D3D10 | D3D11, D3D9 << (each.version - 9)) &&
            is_chosen(choice, RUNTIME_ONLY | DRIVER_ONLY,
                      each.library == RUNTIME ? RUNTIME_ONLY : DRIVER_ONLY))
            chosen[count++] = each;
    }
    return cr_make_param_array(struct flavour, chosen, count);
}

const char *flavour_name(void)
{
    static const char *const libraries[] = {"runtime", "driver", "driver (other symbols)"};
    static char name[64];

    snprintf(name, sizeof name, "%s, D3D%u, %s", libraries[flavour.library], flavour.version,
             flavour.is_graphics ? "graphics" : "legacy");
    return name;
}

void rig_start_cuda(void)
{
    CUcontext context;

    if (flavour.library == RUNTIME)
        return;
    DO(cuInit(0));
    DO(cuCtxCreate(&context, 0, 0));
}

void rig_open(const struct flavour *chosen, unsigned choice)
{
    flavour = *chosen;
    if (choice & BARE)
        return;
    device = device_open(flavour.version, 0, 0);
    rig_start_cuda();
}

void rig_reopen_device(unsigned adapter, unsigned traits)
{
    device_close(&device);
    device = device_open(flavour.version, adapter, traits);
}

/* Ending the contexts unmaps and unregisters whatever the test left. */
static void contexts_end(void)
{
    CUcontext context;
    int count = 0;

    cudaGetDeviceCount(&count);
    while (cuCtxGetCurrent(&context) == CUDA_SUCCESS && context) {
        if (cuCtxDestroy(context) != CUDA_SUCCESS)
            cuCtxPopCurrent(&context);
    }
    for (int ordinal = 0; ordinal < count; ordinal++)
        cuDevicePrimaryCtxReset(ordinal);
}

void rig_close(void)
{
    struct cuemu_finding finding;

    contexts_end();
    while (item_count > 0)
        com_release(items[--item_count].com);
    device_close(&device);
    cuemu_check_leaks();
    for (size_t i = 0; cuemu_get_finding(i, &finding); i++)
        cr_expect(finding.is_expected, "%s: %s: %s", flavour_name(), finding.id, finding.message);
    cr_expect(cuemu_verify(), "%s: %s", flavour_name(), cuemu_last_reason());
}

void rig_expect_code(int actual, int expected, const char *text, int line)
{
    const char *reason = cuemu_last_reason();

    cr_expect_eq(actual, expected, "%s, line %d: %s gave %d, not %d (%s)", flavour_name(), line,
                 text, actual, expected, reason);
    if (actual != OK)
        cr_expect(strstr(reason, ": ") && strstr(reason, ": ")[2], "%s has no reason: %s", text,
                  reason);
}

int by_library(int runtime, int driver)
{
    return flavour.library == RUNTIME ? runtime : driver;
}

int map_state(int code)
{
    return flavour.is_graphics ? code : by_library(UNKNOWN, code);
}

struct item *item_adopt(void *com, struct spec spec)
{
    cr_assert_lt(item_count, MOST_ITEMS);
    items[item_count] = (struct item){.com = com, .spec = spec};
    return &items[item_count++];
}

struct item *item_create(struct spec spec)
{
    return item_adopt(device.api->create(&device, &spec), spec);
}

struct item *item_for_array(struct spec spec)
{
    struct item *item = item_create(spec);

    DO(call_register(item, flavour.is_graphics ? 0 : LEGACY_ARRAY));
    return item;
}

struct item *item_for_pointer(struct spec spec)
{
    struct item *item = item_create(spec);

    DO(call_register(item, 0));
    return item;
}

int item_map(struct item *item)
{
    return call_map_list(1, &item, NULL);
}

int item_unmap(struct item *item)
{
    return call_unmap_list(1, &item, NULL);
}

struct cuemu_resource_state item_state(const struct item *item)
{
    struct cuemu_resource_state state;

    cr_assert(cuemu_query_resource(item->com, &state), "%s", cuemu_last_reason());
    return state;
}

uint8_t *item_map_pointer(struct item *item)
{
    void *pointer = NULL;

    DO(item_map(item));
    DO(call_buffer(item, &pointer, NULL));
    return pointer;
}

cudaArray_t item_map_array(struct item *item)
{
    cudaArray_t array = NULL;

    DO(item_map(item));
    DO(call_array(item, 0, 0, &array));
    return array;
}

uint8_t item_byte(const struct item *item, size_t offset)
{
    static uint8_t bytes[1 << 16];
    struct cuemu_subresource info;

    cr_assert(cuemu_query_subresource(item->com, 0, &info));
    cr_assert(offset < info.size && info.size <= sizeof bytes);
    cr_assert(cuemu_read_subresource(item->com, 0, bytes, info.size));
    return bytes[offset];
}
