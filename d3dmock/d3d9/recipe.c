#include "d3d9/recipe.h"

#include "d3d9/formats.h"

enum { TARGET_USAGES = D3DUSAGE_RENDERTARGET | D3DUSAGE_DEPTHSTENCIL };

const char *pool9_name(D3DPOOL pool)
{
    static const char *const names[] = {"D3DPOOL_DEFAULT", "D3DPOOL_MANAGED", "D3DPOOL_SYSTEMMEM",
                                        "D3DPOOL_SCRATCH"};

    return names[pool];
}

static bool recipe_is_buffer(const struct recipe9 *recipe)
{
    return recipe->type == D3DRTYPE_VERTEXBUFFER || recipe->type == D3DRTYPE_INDEXBUFFER;
}

static HRESULT sharing_check(const struct recipe9 *recipe, bool is_ex, const HANDLE *shared)
{
    const bool is_one_picture = recipe->levels == 1 && (recipe->type == D3DRTYPE_TEXTURE ||
                                                        recipe->type == D3DRTYPE_SURFACE);

    if (!shared || (is_ex && recipe->pool == D3DPOOL_DEFAULT))
        return D3D_OK;
    if (!is_ex)
        return com_fail(E_NOTIMPL, "pSharedHandle needs a device that came from Direct3DCreate9Ex");
    if (recipe_is_buffer(recipe))
        return NOT_AVAILABLE("only a buffer in D3DPOOL_DEFAULT can be shared");
    if (recipe->pool != D3DPOOL_SYSTEMMEM || !is_one_picture)
        return INVALID_CALL("pSharedHandle needs D3DPOOL_DEFAULT, or else D3DPOOL_SYSTEMMEM and a "
                            "plain surface or a 2D texture of one level");
    return result9_given(*shared, "the address of the pixels, *pSharedHandle,");
}

static HRESULT pool_check(const struct recipe9 *recipe, bool is_ex)
{
    const D3DPOOL pool = recipe->pool;

    TRY_RESULT(result9_in_range(pool, D3DPOOL_SCRATCH + 1, "pool"));
    if (pool == D3DPOOL_MANAGED && is_ex)
        return INVALID_CALL("Direct3D 9Ex has no D3DPOOL_MANAGED");
    if (pool == D3DPOOL_MANAGED && recipe->type == D3DRTYPE_SURFACE)
        return INVALID_CALL("a plain surface cannot be in D3DPOOL_MANAGED");
    if (pool == D3DPOOL_SCRATCH && recipe_is_buffer(recipe))
        return INVALID_CALL("a buffer cannot be in D3DPOOL_SCRATCH");
    if ((recipe->usage & TARGET_USAGES) && pool != D3DPOOL_DEFAULT)
        return INVALID_CALL("a render target or depth buffer cannot be in %s", pool9_name(pool));
    if ((recipe->usage & D3DUSAGE_DYNAMIC) && (pool == D3DPOOL_MANAGED || pool == D3DPOOL_SCRATCH))
        return INVALID_CALL("D3DUSAGE_DYNAMIC cannot be used in %s", pool9_name(pool));
    return D3D_OK;
}

static HRESULT buffer_check(const struct recipe9 *recipe)
{
    if (recipe->usage & (TARGET_USAGES | D3DUSAGE_AUTOGENMIPMAP))
        return INVALID_CALL("the usage, %#x, has flags that only textures can have", recipe->usage);
    return recipe->type == D3DRTYPE_INDEXBUFFER ? format9_check_indices(recipe->format) : D3D_OK;
}

static HRESULT usage_check(const struct recipe9 *recipe, const struct format *format)
{
    const DWORD usage = recipe->usage;

    if (usage & D3DUSAGE_WRITEONLY)
        return INVALID_CALL("only buffers can have D3DUSAGE_WRITEONLY");
    if ((usage & D3DUSAGE_DYNAMIC) && (usage & TARGET_USAGES))
        return INVALID_CALL("a render target or depth buffer cannot have D3DUSAGE_DYNAMIC");
    if ((usage & D3DUSAGE_AUTOGENMIPMAP) &&
        (recipe->pool == D3DPOOL_SYSTEMMEM || recipe->levels > 1))
        return INVALID_CALL("D3DUSAGE_AUTOGENMIPMAP needs a level count of 0 or 1, and a pool "
                            "other than D3DPOOL_SYSTEMMEM");
    if (format_is_depth(format) && recipe->type != D3DRTYPE_SURFACE &&
        recipe->pool != D3DPOOL_DEFAULT)
        return INVALID_CALL("a %s texture must be in D3DPOOL_DEFAULT", format->name);
    return D3D_OK;
}

static HRESULT extent_check(const struct recipe9 *recipe, const struct format *format)
{
    const UINT most = recipe->type == D3DRTYPE_VOLUMETEXTURE ? LARGEST_VOLUME : LARGEST_TEXTURE;
    const UINT width = recipe->width, height = recipe->height, depth = recipe->depth;

    if (width == 0 || height == 0 || depth == 0)
        return INVALID_CALL("the size, %ux%ux%u, is empty", width, height, depth);
    if (recipe->pool != D3DPOOL_SCRATCH && max_u64(max_u64(width, height), depth) > most)
        return INVALID_CALL("the size, %ux%ux%u, is past the limit of %u a side", width, height,
                            depth, most);
    if (format->type == FORMAT_COMPRESSED &&
        (width % format->block_width != 0 || height % format->block_height != 0))
        return INVALID_CALL("%ux%u is not made of whole %ux%u blocks of %s", width, height,
                            format->block_width, format->block_height, format->name);
    return D3D_OK;
}

static HRESULT multisampling_check(const struct recipe9 *recipe)
{
    if (recipe->multisampling == D3DMULTISAMPLE_NONE)
        return D3D_OK;
    if (FAILED(format9_check_multisampling(recipe->format, recipe->multisampling)))
        return D3DERR_INVALIDCALL;
    if (recipe->is_lockable)
        return INVALID_CALL("a multisampled surface cannot be lockable");
    return result9_in_range(recipe->quality, multisampling9_quality_levels(recipe->multisampling),
                            "multisample quality");
}

HRESULT recipe9_check(const struct recipe9 *recipe, bool is_ex, const HANDLE *shared)
{
    TRY_RESULT(sharing_check(recipe, is_ex, shared));
    TRY_RESULT(pool_check(recipe, is_ex));
    if (recipe_is_buffer(recipe))
        return buffer_check(recipe);

    const struct format *format = format_from_d3d9(recipe->format);
    const HRESULT support = format9_check_use(recipe->format, recipe->type, recipe->usage);
    if (FAILED(support))
        return D3DERR_INVALIDCALL;
    TRY_RESULT(usage_check(recipe, format));
    TRY_RESULT(extent_check(recipe, format));
    TRY_RESULT(multisampling_check(recipe));
    return support;
}

static unsigned recipe_flags(const struct recipe9 *recipe)
{
    const bool is_back_buffer = recipe->is_implicit && (recipe->usage & D3DUSAGE_RENDERTARGET);

    return (recipe->type == D3DRTYPE_CUBETEXTURE ? RESOURCE_CUBE : 0) |
           (recipe->type == D3DRTYPE_VERTEXBUFFER ? RESOURCE_VERTEX_BUFFER : 0) |
           (recipe->usage & D3DUSAGE_DEPTHSTENCIL ? RESOURCE_DEPTH_STENCIL : 0) |
           (recipe->is_lockable ? RESOURCE_LOCKABLE : 0) |
           (is_back_buffer ? RESOURCE_BACK_BUFFER : 0);
}

struct resource_desc recipe9_describe(const struct recipe9 *recipe)
{
    static const enum residence residences[] = {[D3DPOOL_DEFAULT] = RESIDENCE_VIDEO,
                                                [D3DPOOL_MANAGED] = RESIDENCE_MANAGED,
                                                [D3DPOOL_SYSTEMMEM] = RESIDENCE_SYSTEM,
                                                [D3DPOOL_SCRATCH] = RESIDENCE_SCRATCH};
    struct resource_desc desc = {.kind = RESOURCE_BUFFER,
                                 .width = recipe->width,
                                 .residence = residences[recipe->pool],
                                 .flags = recipe_flags(recipe)};

    if (recipe_is_buffer(recipe))
        return desc;
    desc.kind = recipe->type == D3DRTYPE_VOLUMETEXTURE ? RESOURCE_3D : RESOURCE_2D;
    desc.format = format_from_d3d9(recipe->format);
    desc.height = recipe->height;
    desc.depth = recipe->depth;
    desc.layers = recipe->type == D3DRTYPE_CUBETEXTURE ? CUBE_FACES : 1;
    desc.samples = multisampling9_samples(recipe->multisampling, recipe->quality);
    desc.levels = recipe->levels;
    /* Generated levels exist, although Direct3D shows only the first. */
    if (recipe->usage & D3DUSAGE_AUTOGENMIPMAP)
        desc.levels = format9_is_color(desc.format) ? 0 : 1;
    return desc;
}
