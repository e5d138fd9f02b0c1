#include "d3d9/palette.h"

#include "d3d9/device_methods.h"

#include <utlist.h>

enum { MOST_PALETTES = 1 << 16 };

struct palette9 {
    UINT number;
    PALETTEENTRY entries[256];
    struct palette9 *next;
};

void palettes9_free(struct palette9 *palettes)
{
    struct palette9 *palette, *next;

    LL_FOREACH_SAFE (palettes, palette, next)
        free(palette);
}

static struct palette9 *palette_find(const struct device9 *device, UINT number)
{
    struct palette9 *palette;

    LL_SEARCH_SCALAR(device->palettes, palette, number, number);
    return palette;
}

static HRESULT palette_missing(UINT number)
{
    return INVALID_CALL("palette %u has never been set", number);
}

HRESULT device9_SetPaletteEntries(struct com_object *self, UINT number, const PALETTEENTRY *entries)
{
    struct device9 *device = device9_use(self);
    struct palette9 *palette = palette_find(device, number);

    REQUIRE(result9_in_range(number, MOST_PALETTES, "palette"));
    REQUIRE(result9_given(entries, "the array of entries"));
    if (!palette) {
        palette = malloc(sizeof *palette);
        if (!palette)
            return result9_from_status(fail_no_memory());
        palette->number = number;
        LL_PREPEND(device->palettes, palette);
    }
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
