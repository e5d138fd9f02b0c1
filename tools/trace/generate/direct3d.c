#include "generate/direct3d.h"

#include "generate/resources.h"

static unsigned size_pick(void)
{
    return one_in(12) ? 0 : one_in(2) ? 16 : roll_between(1, 20);
}

static void creation_probe9(void)
{
    const char *usage =
        PICK("0", "0", "D3DUSAGE_DYNAMIC", "D3DUSAGE_RENDERTARGET", "D3DUSAGE_DEPTHSTENCIL",
             "D3DUSAGE_WRITEONLY", "D3DUSAGE_DYNAMIC | D3DUSAGE_RENDERTARGET");
    const char *format = PICK("A8R8G8B8", "A8R8G8B8", "X8R8G8B8", "R32F", "A16B16G16R16F", "D24S8",
                              "DXT1", "UNKNOWN");
    const char *pool = PICK("DEFAULT", "DEFAULT", "MANAGED", "SYSTEMMEM", "SCRATCH");
    const unsigned width = size_pick(), height = size_pick(), levels = roll(2);
    const char *rest =
        phrase("%u, %s, D3DFMT_%s, D3DPOOL_%s, _, NULL", levels, usage, format, pool);
    const char *buffer_usage =
        PICK("0", "D3DUSAGE_DYNAMIC", "D3DUSAGE_WRITEONLY", "D3DUSAGE_RENDERTARGET");

    switch (roll(7)) {
    case 0:
        emit("IDirect3DDevice9_CreateVertexBuffer(device, %u, %s, 0, D3DPOOL_%s, _, NULL)", width,
             buffer_usage, pool);
        break;
    case 1:
        emit("IDirect3DDevice9_CreateIndexBuffer(device, %u, %s, D3DFMT_INDEX16, D3DPOOL_%s, _, "
             "NULL)",
             width, buffer_usage, pool);
        break;
    case 2:
        emit("IDirect3DDevice9_CreateCubeTexture(device, %u, %s)", width, rest);
        break;
    case 3:
        emit("IDirect3DDevice9_CreateVolumeTexture(device, %u, %u, 2, %s)", width, height, rest);
        break;
    case 4:
        emit("IDirect3DDevice9_CreateOffscreenPlainSurface(device, %u, %u, D3DFMT_%s, D3DPOOL_%s, "
             "_, NULL)",
             width, height, format, pool);
        break;
    default:
        emit("IDirect3DDevice9_CreateTexture(device, %u, %u, %s)", width, height, rest);
    }
}

static void creation_probe1x(void)
{
    const char *usage = PICK("DEFAULT", "DEFAULT", "DYNAMIC", "STAGING", "IMMUTABLE");
    const char *access = PICK("0", "0", "D3D@_CPU_ACCESS_WRITE", "D3D@_CPU_ACCESS_READ");
    const char *bind = PICK("0", "D3D@_BIND_SHADER_RESOURCE", "D3D@_BIND_SHADER_RESOURCE",
                            "D3D@_BIND_RENDER_TARGET", "D3D@_BIND_DEPTH_STENCIL",
                            "D3D@_BIND_VERTEX_BUFFER", "D3D@_BIND_CONSTANT_BUFFER");
    const char *format = PICK("R8G8B8A8_UNORM", "R8G8B8A8_UNORM", "R32_FLOAT", "R32_TYPELESS",
                              "D32_FLOAT", "BC1_UNORM", "UNKNOWN");
    const char *use = phrase(".Usage = D3D@_USAGE_%s, .BindFlags = %s, .CPUAccessFlags = %s", usage,
                             bind, access);
    const unsigned width = size_pick(), height = size_pick(), levels = roll(3),
                   layers = roll_between(1, 2);

    if (one_in(3))
        emit("ID3D@Device_CreateBuffer(device, {.ByteWidth = %u, %s}, NULL, _)", width, use);
    else
        emit("ID3D@Device_CreateTexture2D(device, {%u, %u, %u, %u, DXGI_FORMAT_%s, {1, 0}, %s}, "
             "NULL, _)",
             width, height, levels, layers, format, use);
}

static void creation_probe(void)
{
    (model.version == 9 ? creation_probe9 : creation_probe1x)();
}

static void counts_ask(void)
{
    const char *interface = resource_interface(resource_chosen());

    emit("%s_AddRef(r%u)", interface, model.chosen);
    if (one_in(2))
        emit("%s_QueryInterface(r%u, IID_%s, _)", interface, model.chosen,
             model.version == 9 ? PICK("IUnknown", "IDirect3DResource9", "IDirect3DBaseTexture9",
                                       "IDirect3DTexture9", "IDirect3DSurface9")
                                : PICK("IUnknown", "ID3D@Resource", "ID3D@Buffer", "ID3D@Texture2D",
                                       "ID3D@Texture3D", "ID3D@Device"));
    emit("%s_Release(r%u)", interface, model.chosen);
}

static void description_ask(void)
{
    const struct resource *resource = resource_chosen();
    const char *interface = resource_interface(resource);

    if (one_in(3))
        emit("%s_GetType(r%u%s)", interface, model.chosen, model.version == 9 ? "" : ", _");
    else if (model.version > 9 || resource->shape == SHAPE_BUFFER)
        emit("%s_GetDesc(r%u, _)", interface, model.chosen);
    else if (one_in(3))
        emit("%s_GetLevelCount(r%u)", interface, model.chosen);
    else
        emit("%s_GetLevelDesc(r%u, %u, _)", interface, model.chosen, roll(resource->levels + 1));
}

static void private_data_use(void)
{
    const char *object =
        phrase("%s_GetPrivateData(r%u, IID_%s", resource_interface(resource_chosen()), model.chosen,
               PICK("IUnknown", "IDXGIObject"));

    if (one_in(2))
        emit("%s, %s)", object,
             model.version == 9 ? phrase("_, %u == _", 4 * roll(4))
                                : phrase("%u == _, _", 4 * roll(4)));
    else
        emit("%s_SetPrivateData(r%u, IID_IUnknown, %s)", resource_interface(resource_chosen()),
             model.chosen,
             model.version == 9 ? "x\"0102030405060708\", 8, 0" : "8, x\"0102030405060708\"");
}

/* Locks twice, unlocks twice, or asks for a part that is not there. */
static void lock_probe(unsigned part)
{
    const char *area = resource_chosen()->shape == SHAPE_BUFFER ? "0, 0" : "NULL";
    const unsigned locks = roll(3), unlocks = locks + roll(2);

    for (unsigned i = 0; i < locks; i++)
        resource_lock(model.chosen, part, "_", area,
                      PICK("0", "D3DLOCK_READONLY", "D3DLOCK_NOSYSLOCK"));
    for (unsigned i = 0; i < unlocks; i++)
        resource_unlock(model.chosen, part);
}

static void box_update(unsigned part)
{
    const struct resource *resource = resource_chosen();
    const struct extent extent = resource_extent(resource, part);
    const unsigned width = extent.row_bytes / resource->format->bytes;
    const unsigned left = roll(width), top = roll(extent.rows), front = roll(extent.depth);
    const unsigned right = roll_between(left + 1, width),
                   bottom = roll_between(top + 1, extent.rows);

    emit("%s, r%u, %u, {%u, %u, %u, %u, %u, %u}, noise + %u, %u, %u)", resource_updater(),
         model.chosen, part, left, top, front, right, bottom, extent.depth, roll(NOISE_OFFSETS),
         extent.row_bytes, extent.row_bytes * extent.rows);
}

static void contents_use(void)
{
    const unsigned parts = resource_parts(resource_chosen()), part = roll(parts);

    if (model.version == 9)
        lock_probe(part + (one_in(6) ? parts : 0));
    else
        box_update(part);
    if (one_in(3))
        resource_fill(model.chosen, part);
    resource_read_back(model.chosen, part);
}

static void resource_end(void)
{
    resource_release(model.chosen);
}

void direct3d_step(void)
{
    static const struct action actions[] = {{8, creation_probe},  {3, counts_ask},
                                            {4, description_ask}, {2, private_data_use},
                                            {4, contents_use},    {1, resource_end}};

    resource_choose();
    actions_run_one(actions, ARRAY_SIZE(actions));
}
