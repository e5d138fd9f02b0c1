/* 2D, cube and volume textures. A 2D texture's methods are a cube's, for its only face. */
#include "d3d9/changes.h"
#include "d3d9/device_methods.h"
#include "d3d9/lock.h"
#include "d3d9/region.h"
#include "d3d9/surface.h"

static DWORD texture_GetLevelCount(struct com_object *self)
{
    return texture9_level_count((struct texture9 *)self);
}

static DWORD texture_GetLOD(struct com_object *self)
{
    return ((struct texture9 *)self)->lod;
}

static DWORD texture_SetLOD(struct com_object *self, DWORD lod)
{
    struct texture9 *texture = (struct texture9 *)self;
    const DWORD previous = texture->lod;

    if (texture->resource.recipe.pool == D3DPOOL_MANAGED)
        texture->lod = (DWORD)min_u64(lod, texture9_level_count(texture) - 1);
    return previous;
}

static D3DTEXTUREFILTERTYPE texture_GetAutoGenFilterType(struct com_object *self)
{
    return ((struct texture9 *)self)->mip_filter;
}

static HRESULT texture_SetAutoGenFilterType(struct com_object *self, D3DTEXTUREFILTERTYPE filter)
{
    struct texture9 *texture = (struct texture9 *)self;

    if (filter < D3DTEXF_POINT || filter > D3DTEXF_ANISOTROPIC)
        return INVALID_CALL("filter %u is not point, linear or anisotropic", filter);
    texture->has_stale_mips |= filter != texture->mip_filter;
    texture->mip_filter = filter;
    return D3D_OK;
}

static void texture_GenerateMipSubLevels(struct com_object *self)
{
    device9_use(self->parent);
    if (texture9_generate_mips((struct texture9 *)self) != STATUS_OK)
        com_note_refusal();
}

static HRESULT index_find(struct com_object *self, UINT face, UINT level, uint32_t *index)
{
    *index = resource_index(self->graphics.resource, face, level);
    TRY_RESULT(result9_in_range(face, self->graphics.resource->desc.layers, "face"));
    return result9_in_range(level, texture_GetLevelCount(self), "level");
}

/* A level's object is made when it is first asked for, and lasts as long as the texture. */
static struct com_object *part_get(struct com_object *self, uint32_t index)
{
    const struct recipe9 *recipe = &((struct resource9 *)self)->recipe;
    const bool is_volume = recipe->type == D3DRTYPE_VOLUMETEXTURE;

    for (struct com_object *part = self->parts; part; part = part->next) {
        if (part->graphics.subresource == index)
            return part;
    }

    struct resource9 *part = com_create_part(is_volume ? &volume9_class : &surface9_class, self);
    if (!part)
        return NULL;
    part->recipe = *recipe;
    part->recipe.type = is_volume ? D3DRTYPE_VOLUME : D3DRTYPE_SURFACE;

    struct graphics_object *graphics = &part->object.graphics;
    graphics->role = ROLE_PART;
    graphics->device = self->graphics.device;
    graphics->adapter = self->graphics.adapter;
    graphics->resource = self->graphics.resource;
    graphics->subresource = index;
    subject_init(&graphics->subject, "level %u of %s", index % graphics->resource->desc.levels,
                 graphics->resource->subject.description);
    return &part->object;
}

static HRESULT cube_GetCubeMapSurface(struct com_object *self, D3DCUBEMAP_FACES face, UINT level,
                                      IDirect3DSurface9 **surface)
{
    uint32_t index;

    TRY_RESULT(GIVE(surface, NULL));
    TRY_RESULT(index_find(self, face, level, &index));
    *surface = COM_SHARE(IDirect3DSurface9, part_get(self, index));
    return *surface ? D3D_OK : E_OUTOFMEMORY;
}

static HRESULT cube_LockRect(struct com_object *self, D3DCUBEMAP_FACES face, UINT level,
                             D3DLOCKED_RECT *locked, const RECT *rect, DWORD flags)
{
    uint32_t index;

    TRY_RESULT(index_find(self, face, level, &index));
    return lock9_rect((struct resource9 *)self, index, locked, rect, flags);
}

static HRESULT cube_UnlockRect(struct com_object *self, D3DCUBEMAP_FACES face, UINT level)
{
    uint32_t index;

    TRY_RESULT(index_find(self, face, level, &index));
    return lock9_release((struct resource9 *)self, index);
}

static HRESULT cube_AddDirtyRect(struct com_object *self, D3DCUBEMAP_FACES face, const RECT *rect)
{
    struct subresource_ref top = {self->graphics.resource, 0};
    struct box box;

    TRY_RESULT(index_find(self, face, 0, &top.index));
    TRY_RESULT(box9_from_rect(top, rect, &box));
    texture9_note_write((struct resource9 *)self, top.index, &box);
    return D3D_OK;
}

static HRESULT texture_GetLevelDesc(struct com_object *self, UINT level, D3DSURFACE_DESC *desc)
{
    uint32_t index;

    TRY_RESULT(index_find(self, 0, level, &index));
    return GIVE(desc, surface9_describe((struct resource9 *)self, index));
}

static HRESULT texture_GetSurfaceLevel(struct com_object *self, UINT level,
                                       IDirect3DSurface9 **surface)
{
    return cube_GetCubeMapSurface(self, 0, level, surface);
}

static HRESULT texture_LockRect(struct com_object *self, UINT level, D3DLOCKED_RECT *locked,
                                const RECT *rect, DWORD flags)
{
    return cube_LockRect(self, 0, level, locked, rect, flags);
}

static HRESULT texture_Unlock(struct com_object *self, UINT level)
{
    return cube_UnlockRect(self, 0, level);
}

static HRESULT texture_AddDirtyRect(struct com_object *self, const RECT *rect)
{
    return cube_AddDirtyRect(self, 0, rect);
}

static HRESULT volume_texture_GetLevelDesc(struct com_object *self, UINT level,
                                           D3DVOLUME_DESC *desc)
{
    uint32_t index;

    TRY_RESULT(index_find(self, 0, level, &index));
    return GIVE(desc, volume9_describe((struct resource9 *)self, index));
}

static HRESULT volume_texture_GetVolumeLevel(struct com_object *self, UINT level,
                                             IDirect3DVolume9 **volume)
{
    uint32_t index;

    TRY_RESULT(GIVE(volume, NULL));
    TRY_RESULT(index_find(self, 0, level, &index));
    *volume = COM_SHARE(IDirect3DVolume9, part_get(self, index));
    return *volume ? D3D_OK : E_OUTOFMEMORY;
}

static HRESULT volume_texture_LockBox(struct com_object *self, UINT level, D3DLOCKED_BOX *locked,
                                      const D3DBOX *box, DWORD flags)
{
    uint32_t index;

    TRY_RESULT(index_find(self, 0, level, &index));
    return lock9_box((struct resource9 *)self, index, locked, box, flags);
}

static HRESULT volume_texture_AddDirtyBox(struct com_object *self, const D3DBOX *region)
{
    struct resource9 *texture = (struct resource9 *)self;
    struct box box;

    TRY_RESULT(box9_from_box(resource9_ref(texture), region, &box));
    texture9_note_write(texture, 0, &box);
    return D3D_OK;
}

#define BASE_TEXTURE_SLOTS                                                             \
    RESOURCE9_SLOTS, .GetLevelCount = texture_GetLevelCount, .SetLOD = texture_SetLOD, \
                     .GetLOD = texture_GetLOD,                                         \
                     .SetAutoGenFilterType = texture_SetAutoGenFilterType,             \
                     .GetAutoGenFilterType = texture_GetAutoGenFilterType,             \
                     .GenerateMipSubLevels = texture_GenerateMipSubLevels

static const struct IDirect3DTexture9_methods texture_methods = {
    BASE_TEXTURE_SLOTS,
    .GetLevelDesc = texture_GetLevelDesc,
    .GetSurfaceLevel = texture_GetSurfaceLevel,
    .LockRect = texture_LockRect,
    .UnlockRect = texture_Unlock,
    .AddDirtyRect = texture_AddDirtyRect,
};

static const struct IDirect3DCubeTexture9_methods cube_methods = {
    BASE_TEXTURE_SLOTS,
    .GetLevelDesc = texture_GetLevelDesc,
    .GetCubeMapSurface = cube_GetCubeMapSurface,
    .LockRect = cube_LockRect,
    .UnlockRect = cube_UnlockRect,
    .AddDirtyRect = cube_AddDirtyRect,
};

static const struct IDirect3DVolumeTexture9_methods volume_texture_methods = {
    BASE_TEXTURE_SLOTS,
    .GetLevelDesc = volume_texture_GetLevelDesc,
    .GetVolumeLevel = volume_texture_GetVolumeLevel,
    .LockBox = volume_texture_LockBox,
    .UnlockBox = texture_Unlock,
    .AddDirtyBox = volume_texture_AddDirtyBox,
};

COM_STATIC_CLASS(texture9_class) = {
    .name = "texture",
    .size = sizeof(struct texture9),
    .faces = {COM_FACE(IDirect3DTexture9, &texture_methods)},
    .destroy = resource9_destroy,
};

COM_STATIC_CLASS(cube9_class) = {
    .name = "cube texture",
    .size = sizeof(struct texture9),
    .faces = {COM_FACE(IDirect3DCubeTexture9, &cube_methods)},
    .destroy = resource9_destroy,
};

COM_STATIC_CLASS(volume_texture9_class) = {
    .name = "volume texture",
    .size = sizeof(struct texture9),
    .faces = {COM_FACE(IDirect3DVolumeTexture9, &volume_texture_methods)},
    .destroy = resource9_destroy,
};

/* `output` is the caller's pointer to an interface pointer of the class. */
static HRESULT texture_create(struct com_object *device, const struct com_class *class,
                              struct recipe9 recipe, HANDLE *shared, void **output)
{
    struct com_object *created;

    TRY_RESULT(GIVE(output, NULL));
    recipe.is_lockable = recipe.pool != D3DPOOL_DEFAULT || (recipe.usage & D3DUSAGE_DYNAMIC);

    const HRESULT result = resource9_create(device9_use(device), class, &recipe, shared, &created);
    TRY_RESULT(result);

    struct texture9 *texture = (struct texture9 *)created;
    const struct resource *storage = created->graphics.resource;
    texture->mip_filter = D3DTEXF_LINEAR;
    for (uint32_t face = 0; face < storage->desc.layers; face++)
        texture->dirt[face] = (struct dirt9){{box_whole(storage, 0)}, .count = 1};
    *output = com_pointer(created, &IID_IDirect3DBaseTexture9);
    return result;
}

static struct recipe9 texture_recipe(D3DRESOURCETYPE type, UINT width, UINT height, UINT depth,
                                     UINT levels, DWORD usage, D3DFORMAT format, D3DPOOL pool)
{
    return (struct recipe9){type, width, height, depth, levels, usage, format, .pool = pool};
}

HRESULT device9_CreateTexture(struct com_object *self, UINT width, UINT height, UINT levels,
                              DWORD usage, D3DFORMAT format, D3DPOOL pool,
                              IDirect3DTexture9 **texture, HANDLE *shared)
{
    const struct recipe9 recipe =
        texture_recipe(D3DRTYPE_TEXTURE, width, height, 1, levels, usage, format, pool);

    return texture_create(self, &texture9_class, recipe, shared, (void **)texture);
}

HRESULT device9_CreateCubeTexture(struct com_object *self, UINT edge, UINT levels, DWORD usage,
                                  D3DFORMAT format, D3DPOOL pool, IDirect3DCubeTexture9 **texture,
                                  HANDLE *shared)
{
    const struct recipe9 recipe =
        texture_recipe(D3DRTYPE_CUBETEXTURE, edge, edge, 1, levels, usage, format, pool);

    return texture_create(self, &cube9_class, recipe, shared, (void **)texture);
}

HRESULT device9_CreateVolumeTexture(struct com_object *self, UINT width, UINT height, UINT depth,
                                    UINT levels, DWORD usage, D3DFORMAT format, D3DPOOL pool,
                                    IDirect3DVolumeTexture9 **texture, HANDLE *shared)
{
    const struct recipe9 recipe =
        texture_recipe(D3DRTYPE_VOLUMETEXTURE, width, height, depth, levels, usage, format, pool);

    return texture_create(self, &volume_texture9_class, recipe, shared, (void **)texture);
}
