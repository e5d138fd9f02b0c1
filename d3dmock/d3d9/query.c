/* Event and timestamp queries. Direct3D's work is done when it is issued, so none has to wait. */
#include "d3d9/device_methods.h"

struct query9 {
    struct com_object object;
    D3DQUERYTYPE type;
    bool is_building;
    uint64_t answer;
};

/* 0 for a type that is not offered. Those that count pixels or vertices would need a rasteriser. */
static DWORD answer_size(D3DQUERYTYPE type)
{
    if (type == D3DQUERYTYPE_EVENT || type == D3DQUERYTYPE_TIMESTAMPDISJOINT)
        return sizeof(BOOL);
    if (type == D3DQUERYTYPE_TIMESTAMP || type == D3DQUERYTYPE_TIMESTAMPFREQ)
        return sizeof(UINT64);
    return 0;
}

static uint64_t answer_now(D3DQUERYTYPE type)
{
    LARGE_INTEGER answer = {.QuadPart = type == D3DQUERYTYPE_EVENT};

    if (type == D3DQUERYTYPE_TIMESTAMPFREQ)
        QueryPerformanceFrequency(&answer);
    else if (type == D3DQUERYTYPE_TIMESTAMP)
        QueryPerformanceCounter(&answer);
    return (uint64_t)answer.QuadPart;
}

static D3DQUERYTYPE query_GetType(struct com_object *self)
{
    return ((struct query9 *)self)->type;
}

static DWORD query_GetDataSize(struct com_object *self)
{
    return answer_size(query_GetType(self));
}

static HRESULT query_Issue(struct com_object *self, DWORD flags)
{
    struct query9 *query = (struct query9 *)self;

    device9_use(self->parent);
    if ((flags & D3DISSUE_BEGIN) && query->type != D3DQUERYTYPE_TIMESTAMPDISJOINT)
        return INVALID_CALL("a query of type %u takes only D3DISSUE_END", query->type);
    query->is_building = flags & D3DISSUE_BEGIN;
    query->answer = answer_now(query->type);
    return D3D_OK;
}

static HRESULT query_GetData(struct com_object *self, void *data, DWORD size, DWORD flags)
{
    const struct query9 *query = (struct query9 *)self;
    const struct device9 *device = device9_use(self->parent);

    if (size > 0)
        TRY_RESULT(result9_given(data, "the pointer for the answer"));
    if (flags & D3DGETDATA_FLUSH)
        TRY_RESULT(device9_check_health(device));
    if (query->is_building)
        return S_FALSE;
    if (size > 0)
        memcpy(data, &query->answer, min_u64(size, answer_size(query->type)));
    return S_OK;
}

static const struct IDirect3DQuery9_methods query_methods = {
    .GetDevice = child9_GetDevice,
    .GetType = query_GetType,
    .GetDataSize = query_GetDataSize,
    .Issue = query_Issue,
    .GetData = query_GetData,
};

COM_STATIC_CLASS(query9_class) = {
    .name = "Direct3D 9 query",
    .size = sizeof(struct query9),
    .faces = {COM_FACE(IDirect3DQuery9, &query_methods)},
};

/* With no output, it only asks whether the type is offered. */
HRESULT device9_CreateQuery(struct com_object *self, D3DQUERYTYPE type, IDirect3DQuery9 **created)
{
    if (created)
        *created = NULL;
    if (answer_size(type) == 0)
        return NOT_AVAILABLE("query type %u is not an event or a timestamp; draws are not "
                             "rasterised, so there is nothing else to count",
                             type);
    if (!created)
        return D3D_OK;

    struct query9 *query = com_create(&query9_class, &device9_use(self)->object);
    if (!query)
        return E_OUTOFMEMORY;
    query->type = type;
    query->answer = answer_now(type);
    return GIVE(created, COM_POINTER(IDirect3DQuery9, &query->object));
}
