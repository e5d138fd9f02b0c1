#include "d3d9/declaration.h"

#include "d3d9/device_methods.h"

static const D3DVERTEXELEMENT9 end_marker = D3DDECL_END();

static const uint8_t type_sizes[D3DDECLTYPE_UNUSED] = {
    [D3DDECLTYPE_FLOAT1] = 4,    [D3DDECLTYPE_FLOAT2] = 8,    [D3DDECLTYPE_FLOAT3] = 12,
    [D3DDECLTYPE_FLOAT4] = 16,   [D3DDECLTYPE_D3DCOLOR] = 4,  [D3DDECLTYPE_UBYTE4] = 4,
    [D3DDECLTYPE_SHORT2] = 4,    [D3DDECLTYPE_SHORT4] = 8,    [D3DDECLTYPE_UBYTE4N] = 4,
    [D3DDECLTYPE_SHORT2N] = 4,   [D3DDECLTYPE_SHORT4N] = 8,   [D3DDECLTYPE_USHORT2N] = 4,
    [D3DDECLTYPE_USHORT4N] = 8,  [D3DDECLTYPE_UDEC3] = 4,     [D3DDECLTYPE_DEC3N] = 4,
    [D3DDECLTYPE_FLOAT16_2] = 4, [D3DDECLTYPE_FLOAT16_4] = 8,
};

static HRESULT declaration_GetDeclaration(struct com_object *self, D3DVERTEXELEMENT9 *elements,
                                          UINT *count)
{
    const struct declaration9 *declaration = (struct declaration9 *)self;

    TRY_RESULT(GIVE(count, declaration->count + 1));
    if (elements)
        memcpy(elements, declaration->elements, *count * sizeof *elements);
    return D3D_OK;
}

static const struct IDirect3DVertexDeclaration9_methods declaration_methods = {
    .GetDevice = child9_GetDevice,
    .GetDeclaration = declaration_GetDeclaration,
};

COM_STATIC_CLASS(declaration9_class) = {
    .name = "vertex declaration",
    .size = sizeof(struct declaration9),
    .faces = {COM_FACE(IDirect3DVertexDeclaration9, &declaration_methods)},
};

void declarations9_drop(struct declaration9 *first)
{
    struct declaration9 *declaration, *next;

    HASH_ITER (hh, first, declaration, next) {
        HASH_DEL(first, declaration);
        com_drop(&declaration->object);
    }
}

static void element_add(struct declaration9 *declaration, D3DVERTEXELEMENT9 element)
{
    struct span9 *span = &declaration->spans[element.Stream];

    span->begin = span->end ? (UINT)min_u64(span->begin, element.Offset) : element.Offset;
    span->end = (UINT)max_u64(span->end, (UINT)element.Offset + type_sizes[element.Type]);
    declaration->elements[declaration->count++] = element;
}

static HRESULT elements_check(const D3DVERTEXELEMENT9 *elements)
{
    TRY_RESULT(result9_given(elements, "the array of elements"));
    for (UINT i = 0; elements[i].Stream != end_marker.Stream; i++) {
        if (i == MAXD3DDECLLENGTH)
            return INVALID_CALL("there is no D3DDECL_END() after %u elements", i);
        if (elements[i].Stream >= STREAM_COUNT || elements[i].Type >= D3DDECLTYPE_UNUSED ||
            elements[i].Offset % 4 != 0)
            return com_fail(E_FAIL,
                            "element %u (stream %u, offset %u, type %u) needs a stream below %d, "
                            "an offset that is a multiple of 4, and a type that holds data",
                            i, elements[i].Stream, elements[i].Offset, elements[i].Type,
                            STREAM_COUNT);
    }
    return D3D_OK;
}

HRESULT device9_CreateVertexDeclaration(struct com_object *self, const D3DVERTEXELEMENT9 *elements,
                                        IDirect3DVertexDeclaration9 **created)
{
    TRY_RESULT(GIVE(created, NULL));
    TRY_RESULT(elements_check(elements));

    struct declaration9 *declaration = com_create(&declaration9_class, &device9_use(self)->object);
    if (!declaration)
        return E_OUTOFMEMORY;
    for (; elements->Stream != end_marker.Stream; elements++)
        element_add(declaration, *elements);
    declaration->elements[declaration->count] = end_marker;
    return GIVE(created, COM_POINTER(IDirect3DVertexDeclaration9, &declaration->object));
}

HRESULT device9_SetVertexDeclaration(struct com_object *self, IDirect3DVertexDeclaration9 *pointer)
{
    return device9_bind_pointer(device9_use(self), SLOT_DECLARATION, pointer,
                                &IID_IDirect3DVertexDeclaration9, "the declaration");
}

HRESULT device9_GetVertexDeclaration(struct com_object *self, IDirect3DVertexDeclaration9 **pointer)
{
    const struct state9 *state = &device9_use(self)->state;

    return GIVE(pointer, COM_SHARE(IDirect3DVertexDeclaration9, state->objects[SLOT_DECLARATION]));
}

/* The elements of an FVF code are packed into stream 0. */
static void element_append(struct declaration9 *declaration, DWORD type, D3DDECLUSAGE usage,
                           DWORD index)
{
    element_add(declaration, (D3DVERTEXELEMENT9){.Offset = (WORD)declaration->spans[0].end,
                                                 .Type = (BYTE)type,
                                                 .Usage = (BYTE)usage,
                                                 .UsageIndex = (BYTE)index});
}

static void blending_append(struct declaration9 *declaration, DWORD fvf)
{
    const DWORD betas = ((fvf & D3DFVF_POSITION_MASK) - D3DFVF_XYZB1) / 2 + 1;
    DWORD index_type = betas == 5 ? D3DDECLTYPE_FLOAT1 : D3DDECLTYPE_UNUSED;

    if (fvf & D3DFVF_LASTBETA_UBYTE4)
        index_type = D3DDECLTYPE_UBYTE4;
    else if (fvf & D3DFVF_LASTBETA_D3DCOLOR)
        index_type = D3DDECLTYPE_D3DCOLOR;

    const DWORD weights = betas - (index_type != D3DDECLTYPE_UNUSED);
    if (weights > 0)
        element_append(declaration, D3DDECLTYPE_FLOAT1 + weights - 1, D3DDECLUSAGE_BLENDWEIGHT, 0);
    if (weights < betas)
        element_append(declaration, index_type, D3DDECLUSAGE_BLENDINDICES, 0);
}

static void fvf_expand(struct declaration9 *declaration, DWORD fvf)
{
    static const D3DDECLTYPE coordinate_types[] = {D3DDECLTYPE_FLOAT2, D3DDECLTYPE_FLOAT3,
                                                   D3DDECLTYPE_FLOAT4, D3DDECLTYPE_FLOAT1};
    const DWORD position = fvf & D3DFVF_POSITION_MASK;
    const DWORD coordinate_sets = (fvf & D3DFVF_TEXCOUNT_MASK) >> D3DFVF_TEXCOUNT_SHIFT;

    if (position == D3DFVF_XYZRHW)
        element_append(declaration, D3DDECLTYPE_FLOAT4, D3DDECLUSAGE_POSITIONT, 0);
    else if (position != 0)
        element_append(declaration,
                       position == D3DFVF_XYZW ? D3DDECLTYPE_FLOAT4 : D3DDECLTYPE_FLOAT3,
                       D3DDECLUSAGE_POSITION, 0);
    if (position >= D3DFVF_XYZB1 && position <= D3DFVF_XYZB5)
        blending_append(declaration, fvf);
    if (fvf & D3DFVF_NORMAL)
        element_append(declaration, D3DDECLTYPE_FLOAT3, D3DDECLUSAGE_NORMAL, 0);
    if (fvf & D3DFVF_PSIZE)
        element_append(declaration, D3DDECLTYPE_FLOAT1, D3DDECLUSAGE_PSIZE, 0);
    if (fvf & D3DFVF_DIFFUSE)
        element_append(declaration, D3DDECLTYPE_D3DCOLOR, D3DDECLUSAGE_COLOR, 0);
    if (fvf & D3DFVF_SPECULAR)
        element_append(declaration, D3DDECLTYPE_D3DCOLOR, D3DDECLUSAGE_COLOR, 1);
    for (DWORD i = 0; i < min_u64(coordinate_sets, STAGE_COUNT); i++)
        element_append(declaration, coordinate_types[fvf >> (16 + 2 * i) & 3],
                       D3DDECLUSAGE_TEXCOORD, i);
    declaration->elements[declaration->count] = end_marker;
    declaration->fvf = fvf;
}

static struct declaration9 *fvf_declaration_add(struct device9 *device, DWORD fvf)
{
    struct declaration9 *declaration = com_create_held(&declaration9_class, &device->object);

    if (!declaration)
        return NULL;
    fvf_expand(declaration, fvf);
    HASH_ADD(hh, device->fvf_declarations, fvf, sizeof fvf, declaration);
    if (HASH_ADDED(declaration))
        return declaration;
    com_drop(&declaration->object);
    return NULL;
}

HRESULT device9_SetFVF(struct com_object *self, DWORD fvf)
{
    struct device9 *device = device9_use(self);
    struct declaration9 *declaration;

    /* Windows keeps the declaration that is bound. */
    if (fvf == 0)
        return D3D_OK;
    HASH_FIND(hh, device->fvf_declarations, &fvf, sizeof fvf, declaration);
    if (!declaration)
        declaration = fvf_declaration_add(device, fvf);
    if (!declaration)
        return result9_from_status(fail_no_memory());
    device9_bind(device, SLOT_DECLARATION, &declaration->object);
    return D3D_OK;
}

HRESULT device9_GetFVF(struct com_object *self, DWORD *fvf)
{
    const struct declaration9 *bound =
        (struct declaration9 *)device9_use(self)->state.objects[SLOT_DECLARATION];

    return GIVE(fvf, bound ? bound->fvf : 0);
}
