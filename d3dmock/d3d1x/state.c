#include "d3d1x/state.h"

#include "d3d1x/state_rules.h"

enum { TARGETS = D3D11_SIMULTANEOUS_RENDER_TARGET_COUNT };

typedef union TRANSPARENT {
    D3D11_BLEND_DESC *v11;
    D3D10_BLEND_DESC1 *v10;
} blend_desc_out;

struct state_key {
    const struct com_class *class;
    union {
        D3D11_BLEND_DESC1 blend;
        D3D11_DEPTH_STENCIL_DESC depth;
        D3D11_RASTERIZER_DESC1 rasterizer;
        D3D11_SAMPLER_DESC sampler;
    };
};

struct state {
    struct com_object object;
    struct state_key key;
    UT_hash_handle hh;
};

static const struct state_key *key_of(const struct com_object *self)
{
    return &((const struct state *)self)->key;
}

/* The members that every version of a target's blend has, as initialisers. */
#define BLEND_FUNCTION(from)                                                      \
    .SrcBlend = (UINT)(from).SrcBlend, .DestBlend = (UINT)(from).DestBlend,       \
    .BlendOp = (UINT)(from).BlendOp, .SrcBlendAlpha = (UINT)(from).SrcBlendAlpha, \
    .DestBlendAlpha = (UINT)(from).DestBlendAlpha, .BlendOpAlpha = (UINT)(from).BlendOpAlpha
#define TARGET_BLEND(from)                                   \
    BLEND_FUNCTION(from), .BlendEnable = (from).BlendEnable, \
                          .RenderTargetWriteMask = (from).RenderTargetWriteMask

static void blend_GetDesc(struct com_object *self, blend_desc_out output)
{
    const D3D11_BLEND_DESC1 *own = &key_of(self)->blend;
    D3D11_BLEND_DESC desc = {.AlphaToCoverageEnable = own->AlphaToCoverageEnable,
                             .IndependentBlendEnable = own->IndependentBlendEnable};

    for (size_t i = 0; i < TARGETS; i++)
        desc.RenderTarget[i] = (D3D11_RENDER_TARGET_BLEND_DESC){TARGET_BLEND(own->RenderTarget[i])};
    desc_give(output.v11, &desc, sizeof desc);
}

static void blend10_GetDesc(struct com_object *self, D3D10_BLEND_DESC *output)
{
    const D3D11_BLEND_DESC1 *own = &key_of(self)->blend;
    size_t first = 0;

    while (first < TARGETS - 1 && !own->RenderTarget[first].BlendEnable)
        first++;
    D3D10_BLEND_DESC desc = {own->AlphaToCoverageEnable, BLEND_FUNCTION(own->RenderTarget[first])};
    for (size_t i = 0; i < TARGETS; i++) {
        desc.BlendEnable[i] = own->RenderTarget[i].BlendEnable;
        desc.RenderTargetWriteMask[i] = own->RenderTarget[i].RenderTargetWriteMask;
    }
    desc_give(output, &desc, sizeof desc);
}

static void blend11_GetDesc1(struct com_object *self, D3D11_BLEND_DESC1 *desc)
{
    desc_give(desc, &key_of(self)->blend, sizeof *desc);
}

static void depth_GetDesc(struct com_object *self, depth_desc_out desc)
{
    desc_give(desc.v11, &key_of(self)->depth, sizeof *desc.v11);
}

static void rasterizer_GetDesc(struct com_object *self, rasterizer_desc_out desc)
{
    desc_give(desc.v11, &key_of(self)->rasterizer, sizeof *desc.v11);
}

static void rasterizer_GetDesc1(struct com_object *self, D3D11_RASTERIZER_DESC1 *desc)
{
    desc_give(desc, &key_of(self)->rasterizer, sizeof *desc);
}

static void sampler_GetDesc(struct com_object *self, sampler_desc_out desc)
{
    desc_give(desc.v11, &key_of(self)->sampler, sizeof *desc.v11);
}

static void state_destroy(struct com_object *self)
{
    struct state *state = (struct state *)self;

    if (HASH_ADDED(state))
        HASH_DEL(device_of(self)->states, state);
}

static const struct ID3D11BlendState1_methods blend_11 = {CHILD_SLOTS, .GetDesc = blend_GetDesc,
                                                          .GetDesc1 = blend11_GetDesc1};
static const struct ID3D10BlendState1_methods blend_10 = {CHILD_SLOTS, .GetDesc = blend10_GetDesc,
                                                          .GetDesc1 = blend_GetDesc};
static const struct ID3D11DepthStencilState_methods depth_11 = {CHILD_SLOTS,
                                                                .GetDesc = depth_GetDesc};
static const struct ID3D10DepthStencilState_methods depth_10 = {CHILD_SLOTS,
                                                                .GetDesc = depth_GetDesc};
static const struct ID3D11RasterizerState1_methods rasterizer_11 = {
    CHILD_SLOTS, .GetDesc = rasterizer_GetDesc, .GetDesc1 = rasterizer_GetDesc1};
static const struct ID3D10RasterizerState_methods rasterizer_10 = {CHILD_SLOTS,
                                                                   .GetDesc = rasterizer_GetDesc};
static const struct ID3D11SamplerState_methods sampler_11 = {CHILD_SLOTS,
                                                             .GetDesc = sampler_GetDesc};
static const struct ID3D10SamplerState_methods sampler_10 = {CHILD_SLOTS,
                                                             .GetDesc = sampler_GetDesc};

#define STATE_CLASS(text) .name = text, .size = sizeof(struct state), .destroy = state_destroy

COM_CLASS(blend_class) = {
    STATE_CLASS("blend state"),
    .faces = {COM_FACE(ID3D11BlendState1, &blend_11), COM_FACE(ID3D10BlendState1, &blend_10)},
};
COM_CLASS(depth_state_class) = {
    STATE_CLASS("depth-stencil state"),
    .faces = {COM_FACE(ID3D11DepthStencilState, &depth_11),
              COM_FACE(ID3D10DepthStencilState, &depth_10)},
};
COM_CLASS(rasterizer_class) = {
    STATE_CLASS("rasteriser state"),
    .faces = {COM_FACE(ID3D11RasterizerState1, &rasterizer_11),
              COM_FACE(ID3D10RasterizerState, &rasterizer_10)},
};
COM_CLASS(sampler_class) = {
    STATE_CLASS("sampler state"),
    .faces = {COM_FACE(ID3D11SamplerState, &sampler_11), COM_FACE(ID3D10SamplerState, &sampler_10)},
    .unreferenced = child_unbind_in_10,
};

static enum status key_make(const struct com_class *class, const void *desc, struct state_key *key)
{
    memset(key, 0, sizeof *key);
    key->class = class;
    REQUIRE(desc, "the description is NULL");
    if (class == &blend_class)
        return blend_tidy(desc, &key->blend);
    if (class == &depth_state_class)
        return depth_state_tidy(desc, &key->depth);
    return class == &rasterizer_class ? rasterizer_tidy(desc, &key->rasterizer)
                                      : sampler_tidy(desc, &key->sampler);
}

/* Gives a private reference, also when it fails after making the object. */
static enum status state_obtain(struct device *device, const struct com_class *class,
                                const void *desc, struct com_object **object)
{
    struct state_key key;
    struct state *state;

    TRY(key_make(class, desc, &key));
    HASH_FIND(hh, device->states, &key, sizeof key, state);
    if (state) {
        com_hold(*object = &state->object);
        return STATUS_OK;
    }
    state = child_create(class, device);
    if (!state)
        return STATUS_OUT_OF_MEMORY;
    *object = &state->object;
    memcpy(&state->key, &key, sizeof key);
    HASH_ADD(hh, device->states, key, sizeof key, state);
    return HASH_ADDED(state) ? STATUS_OK : fail_no_memory();
}

/* `desc` is the newest version of the class's description. */
static HRESULT state_create(struct com_object *self, const struct com_class *class,
                            const void *desc, object_out output)
{
    struct com_object *state = NULL;
    enum status status = creation_begin(self, output);

    if (status == STATUS_OK)
        status = state_obtain(device_of(self), class, desc, &state);
    return creation_end(self, status, state, output);
}

HRESULT device11_CreateBlendState1(struct com_object *self, const D3D11_BLEND_DESC1 *desc,
                                   object_out state)
{
    return state_create(self, &blend_class, desc, state);
}

HRESULT device_CreateBlendState(struct com_object *self, blend_desc_in in, object_out state)
{
    if (!in.v11)
        return state_create(self, &blend_class, NULL, state);

    D3D11_BLEND_DESC1 desc = {.AlphaToCoverageEnable = in.v11->AlphaToCoverageEnable,
                              .IndependentBlendEnable = in.v11->IndependentBlendEnable};
    for (size_t i = 0; i < TARGETS; i++)
        desc.RenderTarget[i] =
            (D3D11_RENDER_TARGET_BLEND_DESC1){TARGET_BLEND(in.v11->RenderTarget[i])};
    return state_create(self, &blend_class, &desc, state);
}

HRESULT device10_CreateBlendState(struct com_object *self, const D3D10_BLEND_DESC *in,
                                  object_out state)
{
    if (!in)
        return state_create(self, &blend_class, NULL, state);

    D3D11_BLEND_DESC1 desc = {.AlphaToCoverageEnable = in->AlphaToCoverageEnable};
    for (size_t i = 0; i < TARGETS; i++) {
        desc.RenderTarget[i] = (D3D11_RENDER_TARGET_BLEND_DESC1){
            BLEND_FUNCTION(*in), .BlendEnable = in->BlendEnable[i],
            .RenderTargetWriteMask = in->RenderTargetWriteMask[i]};
        desc.IndependentBlendEnable |= in->BlendEnable[i] != in->BlendEnable[0] ||
                                       in->RenderTargetWriteMask[i] != in->RenderTargetWriteMask[0];
    }
    return state_create(self, &blend_class, &desc, state);
}

HRESULT device_CreateDepthStencilState(struct com_object *self, depth_desc_in desc,
                                       object_out state)
{
    return state_create(self, &depth_state_class, desc.v11, state);
}

HRESULT device_CreateRasterizerState1(struct com_object *self, const D3D11_RASTERIZER_DESC1 *desc,
                                      object_out state)
{
    return state_create(self, &rasterizer_class, desc, state);
}

HRESULT device_CreateRasterizerState(struct com_object *self, rasterizer_desc_in in,
                                     object_out state)
{
    D3D11_RASTERIZER_DESC1 desc = {0};

    if (in.v11)
        memcpy(&desc, in.v11, sizeof *in.v11);
    return state_create(self, &rasterizer_class, in.v11 ? &desc : NULL, state);
}

HRESULT device_CreateSamplerState(struct com_object *self, sampler_desc_in desc, object_out state)
{
    return state_create(self, &sampler_class, desc.v11, state);
}
