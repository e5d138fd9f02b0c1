#include "d3d9/palette.h"

#include "d3d9/device_methods.h"

enum { MOST_PALETTES = 1 << 16 };

struct palette9 {
    UINT number;
    PALETTEENTRY entries[256];
    UT_hash_handle hh;
};

void palettes9_free(struct palette9 *palettes)
{
    struct palette9 *palette, *next;

    HASH_ITER (hh, palettes, palette, next) {
        HASH_DEL(palettes, palette);
        free(palette);
    }
}

static struct palette9 *palette_find(const struct device9 *device, UINT number)
{
    struct palette9 *palette;

    HASH_FIND(hh, device->palettes, &number, sizeof number, palette);
    return palette;
}

static struct palette9 *palette_add(struct device9 *device, UINT number)
{
    struct palette9 *palette = calloc(1, sizeof *palette);

    if (!palette)
        return NULL;
    palette->number = number;
    HASH_ADD(hh, device->palettes, number, sizeof number, palette);
    if (HASH_ADDED(palette))
        return palette;
    free(palette);
    return NULL;
}

static HRESULT palette_missing(UINT number)
{
    return INVALID_CALL("palette %u has never been set", number);
}

HRESULT device9_SetPaletteEntries(struct com_object *self, UINT number, const PALETTEENTRY *entries)
{
    struct device9 *device = device9_use(self);
    struct palette9 *palette = palette_find(device, number);

    TRY_RESULT(result9_in_range(number, MOST_PALETTES, "palette"));
    TRY_RESULT(result9_given(entries, "the array of entries"));
    if (!palette)
        palette = palette_add(device, number);
    if (!palette)
        return result9_from_status(fail_no_memory());
    memcpy(palette->entries, entries, sizeof palette->entries);
    return D3D_OK;
}

HRESULT device9_GetPaletteEntries(struct com_object *self, UINT number, PALETTEENTRY *entries)
{
    const struct palette9 *palette = palette_find(device9_use(self), number);

    if (!palette)
        return palette_missing(number);
    if (!entries)
        return result9_no_output();
    memcpy(entries, palette->entries, sizeof palette->entries);
    return D3D_OK;
}

HRESULT device9_SetCurrentTexturePalette(struct com_object *self, UINT number)
{
    struct device9 *device = device9_use(self);

    if (!palette_find(device, number))
        return palette_missing(number);
    return device9_set(device, &device->state.values.palette, &number, sizeof number);
}

HRESULT device9_GetCurrentTexturePalette(struct com_object *self, UINT *number)
{
    return GIVE(number, device9_use(self)->state.values.palette);
}
