#include "d3d9/lock.h"

#include "d3d9/changes.h"
#include "d3d9/region.h"
#include "resource/access.h"

static HRESULT lockable_check(struct resource9 *resource)
{
    if (resource->recipe.is_lockable)
        return D3D_OK;
    return INVALID_CALL("%s cannot be locked: it is in D3DPOOL_DEFAULT, and was created neither "
                        "with D3DUSAGE_DYNAMIC nor as lockable",
                        RESOURCE9_TEXT(resource));
}

static enum access access_from_flags(const struct resource9 *resource, DWORD flags)
{
    if (flags & D3DLOCK_READONLY)
        return ACCESS_READ;
    if ((flags & D3DLOCK_DISCARD) || (resource->recipe.usage & D3DUSAGE_WRITEONLY))
        return ACCESS_WRITE;
    return ACCESS_READ_WRITE;
}

/* A buffer is given up whole, whatever is locked. Software vertex processing pins it. */
static bool lock_discards(const struct resource9 *resource, uint32_t index, const struct box *box,
                          DWORD flags)
{
    const struct resource *storage = resource9_storage(resource);

    if ((flags & (D3DLOCK_DISCARD | D3DLOCK_NOOVERWRITE)) != D3DLOCK_DISCARD ||
        !(resource->recipe.usage & D3DUSAGE_DYNAMIC) || resource->recipe.pool != D3DPOOL_DEFAULT)
        return false;
    if (storage->desc.kind == RESOURCE_BUFFER)
        return !(resource->recipe.usage & D3DUSAGE_SOFTWAREPROCESSING) &&
               !(device9_of(&resource->object)->creation.BehaviorFlags &
                 D3DCREATE_SOFTWARE_VERTEXPROCESSING);

    const struct box whole = box_whole(storage, index);
    return box9_holds(box, &whole);
}

static HRESULT lock_take(struct resource9 *resource, uint32_t index, const struct box *box,
                         DWORD flags, struct rows *rows)
{
    struct resource *storage = resource9_storage(resource);
    const bool is_buffer = storage->desc.kind == RESOURCE_BUFFER;

    device9_use(resource->object.parent);
    TRY_RESULT(lockable_check(resource));
    if ((flags & D3DLOCK_READONLY) && (flags & D3DLOCK_DISCARD))
        return INVALID_CALL("D3DLOCK_READONLY and D3DLOCK_DISCARD contradict each other");
    if (lock_discards(resource, index, box, flags))
        TRY_RESULT(result9_from_status(resource_spoil(storage, index)));
    TRY_RESULT(result9_from_status(
        resource_lock(storage, index, box, access_from_flags(resource, flags), is_buffer, rows)));
    if (!is_buffer && !(flags & (D3DLOCK_READONLY | D3DLOCK_NO_DIRTY_UPDATE)))
        texture9_note_write(resource, index, box);
    return D3D_OK;
}

HRESULT lock9_rect(struct resource9 *resource, uint32_t index, D3DLOCKED_RECT *locked,
                   const RECT *rect, DWORD flags)
{
    const struct subresource_ref ref = {resource9_storage(resource), index};
    struct box box;
    struct rows rows = {0};

    TRY_RESULT(result9_given(locked, "the D3DLOCKED_RECT"));
    TRY_RESULT(box9_from_rect(ref, rect, &box));
    /* Only the driver, which owns the default pool, refuses a part of a block. */
    if (resource->recipe.pool != D3DPOOL_DEFAULT)
        box = box9_to_blocks(ref, box);
    TRY_RESULT(lock_take(resource, index, &box, flags, &rows));
    *locked = (D3DLOCKED_RECT){(INT)rows.pitch, rows.first};
    return D3D_OK;
}

HRESULT lock9_box(struct resource9 *resource, uint32_t index, D3DLOCKED_BOX *locked,
                  const D3DBOX *region, DWORD flags)
{
    const struct subresource_ref ref = {resource9_storage(resource), index};
    struct box box;
    struct rows rows = {0};

    TRY_RESULT(result9_given(locked, "the D3DLOCKED_BOX"));
    locked->pBits = NULL;
    TRY_RESULT(box9_from_box(ref, region, &box));
    TRY_RESULT(lock_take(resource, index, &box, flags, &rows));
    *locked = (D3DLOCKED_BOX){(INT)rows.pitch, (INT)rows.slice_pitch, rows.first};
    return D3D_OK;
}

HRESULT lock9_bytes(struct resource9 *buffer, UINT offset, UINT size, void **data, DWORD flags)
{
    const UINT length = buffer->recipe.width;
    const struct box box = {
        .left = offset, .right = size ? offset + size : length, .bottom = 1, .back = 1};
    struct rows rows = {0};

    TRY_RESULT(GIVE(data, NULL));
    if (offset >= length || !range_fits(offset, size, length))
        return INVALID_CALL("%u bytes at offset %u do not fit in %s", size, offset,
                            RESOURCE9_TEXT(buffer));
    TRY_RESULT(lock_take(buffer, 0, &box, flags, &rows));
    *data = rows.first;
    return D3D_OK;
}

/* Windows lets a spare Unlock pass on buffers and 2D textures, and on nothing else. */
static bool forgives_spare_unlock(struct resource9 *resource)
{
    struct com_object *container = resource->object.container;
    const D3DRESOURCETYPE type = resource9_GetType(container ? container : &resource->object);

    return type == D3DRTYPE_TEXTURE || resource9_storage(resource)->desc.kind == RESOURCE_BUFFER;
}

HRESULT lock9_release(struct resource9 *resource, uint32_t index)
{
    struct resource *storage = resource9_storage(resource);

    device9_use(resource->object.parent);
    TRY_RESULT(lockable_check(resource));
    if (storage->subresources[index].lock_count == 0 && forgives_spare_unlock(resource))
        return D3D_OK;
    return result9_from_status(resource_unlock(storage, index));
}
