/* Registering and unregistering. */
#include "rig/rig.h"

static const struct spec every_shape[] = {
    {VERTEX_BUFFER, 64},    {INDEX_BUFFER, 64}, {TEXTURE_1D, 16}, {TEXTURE_2D, 16, 8},
    {TEXTURE_3D, 16, 8, 4}, {CUBE, 16},         {SURFACE, 16, 8},
};

enum { SHAPE_COUNT = sizeof every_shape / sizeof *every_shape };

FLAVOURED(registering, holds_one_reference_on_every_type, EVERY_FLAVOUR)
{
    for (size_t i = 0; i < SHAPE_COUNT; i++) {
        struct item *item = item_create(every_shape[i]);

        DO(call_register(item, 0));
        cr_expect_eq(com_references(item->com), 2);
        DO(item_map(item));
        DO(item_unmap(item));
        cr_expect_eq(com_references(item->com), 2);
        DO(call_unregister(item));
        cr_expect_eq(com_references(item->com), 1);
    }
}

FLAVOURED(registering, keeps_a_released_resource_alive, EVERY_FLAVOUR)
{
    struct item item = {.com = device.api->create(&device, &A_BUFFER)};

    DO(call_register(&item, 0));
    cr_expect_eq(com_release(item.com), 1);
    DO(cudaMemset(item_map_pointer(&item), 7, BUFFER_SIZE));
    DO(item_unmap(&item));
    cr_expect_eq(item_byte(&item, BUFFER_SIZE - 1), 7);
    DO(call_unregister(&item));
}

FLAVOURED(registering, twice_is_refused_but_again_is_not, EVERY_FLAVOUR)
{
    struct item *item = item_for_pointer(A_BUFFER), second = *item;

    EXPECT(call_register(&second, 0), INVALID_HANDLE);
    cr_expect_eq(second.handle, item->handle, "a failed call wrote its output");
    cr_expect_eq(com_references(item->com), 2);
    DO(call_unregister(item));
    EXPECT(call_register(item, 0), OK);
    EXPECT(item_map(item), OK);
}

FLAVOURED(registering, legacy_flags_are_none_or_array, LEGACY)
{
    for (size_t i = 0; i < SHAPE_COUNT; i++) {
        const enum shape shape = every_shape[i].shape;
        struct item *item = item_create(every_shape[i]);

        EXPECT(call_register(item, 2), INVALID_VALUE);
        EXPECT(call_register(item, UINT32_MAX), INVALID_VALUE);
        EXPECT(call_register(item, LEGACY_ARRAY),
               shape == VERTEX_BUFFER || shape == INDEX_BUFFER ? INVALID_VALUE : OK);
    }
}

FLAVOURED(registering, graphics_flags_are_surface_and_gather, GRAPHICS)
{
    struct item *const both[] = {item_create(A_BUFFER), item_create(A_TEXTURE)};

    for (unsigned flags = 0; flags <= 16; flags++) {
        for (size_t i = 0; i < 2; i++) {
            const bool is_valid = (flags & ~(SURFACE_FLAG | GATHER_FLAG)) == 0;

            EXPECT(call_register(both[i], flags), is_valid ? OK : INVALID_VALUE);
            if (is_valid)
                DO(call_unregister(both[i]));
        }
    }
}

FLAVOURED(registering, graphics_needs_its_output, GRAPHICS)
{
    void *com = item_create(A_BUFFER)->com;

    if (flavour.version == 9) {
        EXPECT(cudaGraphicsD3D9RegisterResource(NULL, com, 0), INVALID_VALUE);
        EXPECT(cuGraphicsD3D9RegisterResource(NULL, com, 0), INVALID_VALUE);
    } else if (flavour.version == 10) {
        EXPECT(cudaGraphicsD3D10RegisterResource(NULL, com, 0), INVALID_VALUE);
        EXPECT(cuGraphicsD3D10RegisterResource(NULL, com, 0), INVALID_VALUE);
    } else {
        EXPECT(cudaGraphicsD3D11RegisterResource(NULL, com, 0), INVALID_VALUE);
        EXPECT(cuGraphicsD3D11RegisterResource(NULL, com, 0), INVALID_VALUE);
    }
    cr_expect_eq(com_references(com), 1);
}

FLAVOURED(registering, refuses_what_is_not_a_resource_of_its_version, EVERY_FLAVOUR)
{
    struct device other = device_open(flavour.version == 11 ? 9 : flavour.version + 1, 0, 0);
    void *foreign = other.api->create(&other, &A_TEXTURE);
    int local = 0;
    void *const wrong[] = {NULL,       (void *)1,      &local, (void *)-4096,
                           device.com, device.adapter, foreign};

    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++)
        EXPECT(call_register(&(struct item){.com = wrong[i]}, 0), INVALID_HANDLE);
    EXPECT(call_register(&(struct item){.com = NULL}, 2), INVALID_VALUE);
    cr_expect_eq(com_release(foreign), 0);
    device_close(&other);
}

FLAVOURED(registering, refuses_a_level_face_or_volume, D3D9)
{
    void *parts[3];

    MUST(
        COM(IDirect3DTexture9, item_create(A_TEXTURE)->com, GetSurfaceLevel, 0, (void *)&parts[0]));
    MUST(COM(IDirect3DCubeTexture9, item_create((struct spec){CUBE, 8})->com, GetCubeMapSurface, 2,
             0, (void *)&parts[1]));
    MUST(COM(IDirect3DVolumeTexture9, item_create((struct spec){TEXTURE_3D, 8, 8, 8})->com,
             GetVolumeLevel, 0, (void *)&parts[2]));
    for (size_t i = 0; i < 3; i++) {
        EXPECT(call_register(&(struct item){.com = parts[i]}, 0), INVALID_HANDLE);
        EXPECT_REASON("use the texture itself");
        com_release(parts[i]);
    }
}

FLAVOURED(registering, compares_objects_not_pointers, GRAPHICS | D3D11)
{
    struct item *item = item_for_array(A_TEXTURE), old_face = {0};

    MUST(COM(IUnknown, item->com, QueryInterface, &IID_ID3D10Texture2D, &old_face.com));
    flavour.version = 10;
    EXPECT(call_register(&old_face, 0), INVALID_HANDLE);
    EXPECT_REASON("already registered");
    com_release(old_face.com);
}

FLAVOURED(registering, is_shared_by_libraries_and_generations, LEGACY)
{
    const struct flavour own = flavour;
    struct item *legacy = item_for_pointer(A_BUFFER);

    flavour.library = own.library == RUNTIME ? DRIVER : RUNTIME;
    EXPECT(call_register(legacy, 0), INVALID_HANDLE);
    EXPECT(item_map(legacy), OK);

    flavour.is_graphics = true;
    EXPECT(call_register(legacy, 0), INVALID_HANDLE);
    struct item *graphics = item_for_pointer(A_BUFFER);

    flavour = own;
    EXPECT(item_unmap(legacy), OK);
    EXPECT(call_register(graphics, 0), INVALID_HANDLE);
    EXPECT(item_map(graphics), INVALID_HANDLE);
    EXPECT(call_unregister(graphics), INVALID_HANDLE);
}

FLAVOURED(unregistering, needs_a_registration, EVERY_FLAVOUR)
{
    EXPECT(call_unregister(item_create(A_BUFFER)), INVALID_HANDLE);
    EXPECT(call_unregister(&(struct item){NULL, NULL}), INVALID_HANDLE);
    EXPECT(call_unregister(&(struct item){(void *)24, (void *)24}), INVALID_HANDLE);
}

FLAVOURED(unregistering, ends_all_access, EVERY_FLAVOUR)
{
    struct item *item = item_for_pointer(A_BUFFER);
    void *pointer = NULL;

    if (flavour.is_graphics)
        cuemu_expect_finding("stale-handle");
    DO(call_unregister(item));
    EXPECT(item_map(item), INVALID_HANDLE);
    EXPECT(item_unmap(item), INVALID_HANDLE);
    EXPECT(call_set_map_flags(item, 0), INVALID_HANDLE);
    EXPECT(call_buffer(item, &pointer, NULL), INVALID_HANDLE);
    EXPECT(call_unregister(item), INVALID_HANDLE);
}

FLAVOURED(unregistering, while_mapped_changes_nothing, EVERY_FLAVOUR)
{
    struct item *item = item_for_pointer(A_BUFFER);

    DO(item_map(item));
    EXPECT(call_unregister(item), map_state(ALREADY_MAPPED));
    cr_expect(item_state(item).is_mapped);
    cr_expect_eq(com_references(item->com), 2);
    EXPECT(item_unmap(item), OK);
    EXPECT(call_unregister(item), OK);
}
