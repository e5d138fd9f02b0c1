#include "d3d1x/query.h"

#include "report/finding.h"

enum { TICKS_A_SECOND = 1000000000 };

struct query {
    struct com_object object;
    D3D11_QUERY_DESC desc;
    enum { QUERY_FRESH, QUERY_RUNNING, QUERY_ENDED } phase;
    struct tally tally; /* the device's at Begin, and the difference after End */
    UINT64 ticks;
};

union query_result {
    BOOL truth;
    UINT64 number;
    D3D11_QUERY_DATA_TIMESTAMP_DISJOINT clock;
    D3D11_QUERY_DATA_PIPELINE_STATISTICS statistics;
};

static struct query *query_from(struct com_object *self)
{
    return (struct query *)self;
}

/* From the occlusion predicate on, predicates and stream statistics take turns. */
static bool type_is_predicate(D3D11_QUERY type)
{
    return type >= D3D11_QUERY_OCCLUSION_PREDICATE && type % 2 == 1;
}

static bool type_is_instant(D3D11_QUERY type)
{
    return type == D3D11_QUERY_EVENT || type == D3D11_QUERY_TIMESTAMP;
}

static UINT query_GetDataSize(struct com_object *self)
{
    const D3D11_QUERY type = query_from(self)->desc.Query;

    switch (type) {
    case D3D11_QUERY_EVENT:
        return sizeof(BOOL);
    case D3D11_QUERY_OCCLUSION:
    case D3D11_QUERY_TIMESTAMP:
        return sizeof(UINT64);
    case D3D11_QUERY_TIMESTAMP_DISJOINT:
        return sizeof(D3D11_QUERY_DATA_TIMESTAMP_DISJOINT);
    case D3D11_QUERY_PIPELINE_STATISTICS:
        return device_of(self)->api == GRAPHICS_D3D10
                   ? sizeof(D3D10_QUERY_DATA_PIPELINE_STATISTICS)
                   : sizeof(D3D11_QUERY_DATA_PIPELINE_STATISTICS);
    default:
        return type_is_predicate(type) ? sizeof(BOOL) : sizeof(D3D11_QUERY_DATA_SO_STATISTICS);
    }
}

static void query_GetDesc(struct com_object *self, query_desc_out desc)
{
    desc_give(desc.v11, &query_from(self)->desc, sizeof *desc.v11);
}

static void query_Begin(struct com_object *self)
{
    struct query *query = query_from(self);
    const struct device *device = context_enter(self);

    if (type_is_instant(query->desc.Query)) {
        conclude(fail(STATUS_INVALID_VALUE, "event and timestamp queries have only an End"));
        return;
    }
    query->phase = QUERY_RUNNING;
    query->tally = device->tally;
}

static void query_End(struct com_object *self)
{
    struct query *query = query_from(self);
    const struct tally now = context_enter(self)->tally;
    const struct tally start = query->phase == QUERY_RUNNING ? query->tally : now;
    struct timespec time;

    clock_gettime(CLOCK_MONOTONIC, &time);
    query->ticks = (UINT64)time.tv_sec * TICKS_A_SECOND + (UINT64)time.tv_nsec;
    query->tally = (struct tally){now.draws - start.draws, now.vertices - start.vertices};
    query->phase = QUERY_ENDED;
}

/* Each draw counts as one visible sample, and no stream overflows. */
static void query_evaluate(const struct query *query, union query_result *result)
{
    memset(result, 0, sizeof *result);
    switch (query->desc.Query) {
    case D3D11_QUERY_EVENT:
        result->truth = TRUE;
        break;
    case D3D11_QUERY_OCCLUSION:
        result->number = query->tally.draws;
        break;
    case D3D11_QUERY_TIMESTAMP:
        result->number = query->ticks;
        break;
    case D3D11_QUERY_TIMESTAMP_DISJOINT:
        result->clock.Frequency = TICKS_A_SECOND;
        break;
    case D3D11_QUERY_PIPELINE_STATISTICS:
        result->statistics.IAVertices = result->statistics.VSInvocations = query->tally.vertices;
        break;
    case D3D11_QUERY_OCCLUSION_PREDICATE:
        result->truth = query->tally.draws > 0;
        break;
    default:
        break;
    }
}

static HRESULT query_GetData(struct com_object *self, void *data, UINT size, UINT flags UNUSED)
{
    const struct query *query = query_from(self);
    union query_result result;

    TRY_RESULT(dxgi_device_check(&context_enter(self)->dxgi));
    REQUIRE_OR(E_INVALIDARG, size == 0 || (data && size == query_GetDataSize(self)),
               "the result takes %u bytes, but %u are given at %p", query_GetDataSize(self), size,
               data);
    REQUIRE_OR(DXGI_ERROR_INVALID_CALL, query->phase == QUERY_ENDED, "the query has not ended");
    if (size == 0)
        return S_OK;
    if (query->tally.draws > 0 && query->desc.Query != D3D11_QUERY_TIMESTAMP_DISJOINT)
        finding_report(FINDING_READ_OF_UNRENDERED, &self->graphics.subject,
                       "the result of a query is a stand-in, since draws are not rasterised");
    query_evaluate(query, &result);
    memcpy(data, &result, size);
    return S_OK;
}

static bool query_offers(struct com_object *self UNUSED, const IID *iid)
{
    return !IsEqualIID(iid, &IID_ID3D11Predicate) && !IsEqualIID(iid, &IID_ID3D10Predicate);
}

#define QUERY_SLOTS CHILD_SLOTS, .GetDataSize = query_GetDataSize, .GetDesc = query_GetDesc

static const struct ID3D11Predicate_methods query_11 = {QUERY_SLOTS};
static const struct ID3D10Predicate_methods query_10 = {QUERY_SLOTS, .Begin = query_Begin,
                                                        .End = query_End, .GetData = query_GetData};

COM_STATIC_CLASS(query_class) = {
    .name = "query",
    .size = sizeof(struct query),
    .faces = {COM_FACE(ID3D11Predicate, &query_11), COM_FACE(ID3D10Predicate, &query_10)},
    .offers = query_offers,
};

COM_CLASS(predicate_class) = {
    .name = "predicate",
    .size = sizeof(struct query),
    .base = &query_class,
    .faces = {COM_FACE(ID3D11Predicate, &query_11), COM_FACE(ID3D10Predicate, &query_10)},
    .unreferenced = child_unbind_in_10,
};

bool predication_skips(const struct device *device)
{
    const struct binding bound = pipeline_binding(&device->pipeline, BANK_PREDICATE, 0);
    const struct query *query = query_from(bound.object);
    union query_result result;

    if (!query || query->phase != QUERY_ENDED ||
        query->desc.MiscFlags & D3D11_QUERY_MISC_PREDICATEHINT)
        return false;
    query_evaluate(query, &result);
    return !result.truth == !device->pipeline.predicate_value;
}

static enum status query_make(struct com_object *self, const D3D11_QUERY_DESC *desc,
                              bool must_predicate, object_out output, struct com_object **created)
{
    const D3D11_QUERY last = called_as_10(self) ? D3D11_QUERY_SO_OVERFLOW_PREDICATE
                                                : D3D11_QUERY_SO_OVERFLOW_PREDICATE_STREAM3;

    TRY(creation_begin(self, output));
    REQUIRE(desc, "the description is NULL");
    REQUIRE(desc->Query <= last, "the query type %u is unknown", desc->Query);
    REQUIRE(!must_predicate || type_is_predicate(desc->Query), "query type %u is not a predicate",
            desc->Query);
    *created = child_create(type_is_predicate(desc->Query) ? &predicate_class : &query_class,
                            device_of(self));
    if (!*created)
        return STATUS_OUT_OF_MEMORY;
    query_from(*created)->desc = *desc;
    return STATUS_OK;
}

static HRESULT query_create(struct com_object *self, query_desc_in desc, bool must_predicate,
                            object_out output)
{
    struct com_object *query = NULL;
    const enum status status = query_make(self, desc.v11, must_predicate, output, &query);

    return creation_end(self, status, query, output);
}

HRESULT device_CreateQuery(struct com_object *self, query_desc_in desc, object_out query)
{
    return query_create(self, desc, false, query);
}

HRESULT device_CreatePredicate(struct com_object *self, query_desc_in desc, object_out predicate)
{
    return query_create(self, desc, true, predicate);
}

static void query_apply(struct com_object *context, const void *pointer,
                        void (*action)(struct com_object *query))
{
    struct com_object *query;

    if (conclude(child_find(device_of(context), pointer, &query_class, "the query", &query)))
        action(query);
}

void context_Begin(struct com_object *self, ID3D11Asynchronous *query)
{
    query_apply(self, query, query_Begin);
}

void context_End(struct com_object *self, ID3D11Asynchronous *query)
{
    query_apply(self, query, query_End);
}

HRESULT context_GetData(struct com_object *self, ID3D11Asynchronous *pointer, void *data, UINT size,
                        UINT flags)
{
    struct com_object *query;

    TRY_RESULT(result_from_status(
        child_find(device_of(self), pointer, &query_class, "the query", &query)));
    return query_GetData(query, data, size, flags);
}
