#include "d3d9/defaults.h"

enum group { PIXEL = 1, VERTEX = 2, BOTH = PIXEL | VERTEX };

/* The bits of some floats. */
enum { FLOAT_1 = 0x3f800000, FLOAT_8192 = 0x46000000 };

struct row {
    enum group group;
    DWORD initial;
};

/* A state with no row starts at zero, and only D3DSBT_ALL captures it. */
static const struct row render_rows[RENDER_STATE_COUNT] = {
    [D3DRS_ZENABLE] = {PIXEL, 0},
    [D3DRS_FILLMODE] = {PIXEL, D3DFILL_SOLID},
    [D3DRS_ZWRITEENABLE] = {PIXEL, TRUE},
    [D3DRS_ALPHATESTENABLE] = {PIXEL, 0},
    [D3DRS_LASTPIXEL] = {PIXEL, TRUE},
    [D3DRS_SRCBLEND] = {PIXEL, D3DBLEND_ONE},
    [D3DRS_DESTBLEND] = {PIXEL, D3DBLEND_ZERO},
    [D3DRS_ZFUNC] = {PIXEL, D3DCMP_LESSEQUAL},
    [D3DRS_ALPHAREF] = {PIXEL, 0},
    [D3DRS_ALPHAFUNC] = {PIXEL, D3DCMP_ALWAYS},
    [D3DRS_DITHERENABLE] = {PIXEL, 0},
    [D3DRS_ALPHABLENDENABLE] = {PIXEL, 0},
    [D3DRS_DEPTHBIAS] = {PIXEL, 0},
    [D3DRS_SLOPESCALEDEPTHBIAS] = {PIXEL, 0},
    [D3DRS_STENCILENABLE] = {PIXEL, 0},
    [D3DRS_TWOSIDEDSTENCILMODE] = {PIXEL, 0},
    [D3DRS_STENCILFAIL] = {PIXEL, D3DSTENCILOP_KEEP},
    [D3DRS_STENCILZFAIL] = {PIXEL, D3DSTENCILOP_KEEP},
    [D3DRS_STENCILPASS] = {PIXEL, D3DSTENCILOP_KEEP},
    [D3DRS_CCW_STENCILFAIL] = {PIXEL, D3DSTENCILOP_KEEP},
    [D3DRS_CCW_STENCILZFAIL] = {PIXEL, D3DSTENCILOP_KEEP},
    [D3DRS_CCW_STENCILPASS] = {PIXEL, D3DSTENCILOP_KEEP},
    [D3DRS_STENCILFUNC] = {PIXEL, D3DCMP_ALWAYS},
    [D3DRS_CCW_STENCILFUNC] = {PIXEL, D3DCMP_ALWAYS},
    [D3DRS_STENCILREF] = {PIXEL, 0},
    [D3DRS_STENCILMASK] = {PIXEL, UINT32_MAX},
    [D3DRS_STENCILWRITEMASK] = {PIXEL, UINT32_MAX},
    [D3DRS_TEXTUREFACTOR] = {PIXEL, UINT32_MAX},
    [D3DRS_BLENDFACTOR] = {PIXEL, UINT32_MAX},
    [D3DRS_WRAP0] = {PIXEL, 0},
    [D3DRS_WRAP1] = {PIXEL, 0},
    [D3DRS_WRAP2] = {PIXEL, 0},
    [D3DRS_WRAP3] = {PIXEL, 0},
    [D3DRS_WRAP4] = {PIXEL, 0},
    [D3DRS_WRAP5] = {PIXEL, 0},
    [D3DRS_WRAP6] = {PIXEL, 0},
    [D3DRS_WRAP7] = {PIXEL, 0},
    [D3DRS_WRAP8] = {PIXEL, 0},
    [D3DRS_WRAP9] = {PIXEL, 0},
    [D3DRS_WRAP10] = {PIXEL, 0},
    [D3DRS_WRAP11] = {PIXEL, 0},
    [D3DRS_WRAP12] = {PIXEL, 0},
    [D3DRS_WRAP13] = {PIXEL, 0},
    [D3DRS_WRAP14] = {PIXEL, 0},
    [D3DRS_WRAP15] = {PIXEL, 0},
    [D3DRS_COLORWRITEENABLE] = {PIXEL, 0xf},
    [D3DRS_COLORWRITEENABLE1] = {PIXEL, 0xf},
    [D3DRS_COLORWRITEENABLE2] = {PIXEL, 0xf},
    [D3DRS_COLORWRITEENABLE3] = {PIXEL, 0xf},
    [D3DRS_BLENDOP] = {PIXEL, D3DBLENDOP_ADD},
    [D3DRS_BLENDOPALPHA] = {PIXEL, D3DBLENDOP_ADD},
    [D3DRS_SCISSORTESTENABLE] = {PIXEL, 0},
    [D3DRS_ANTIALIASEDLINEENABLE] = {PIXEL, 0},
    [D3DRS_SRGBWRITEENABLE] = {PIXEL, 0},
    [D3DRS_SEPARATEALPHABLENDENABLE] = {PIXEL, 0},
    [D3DRS_SRCBLENDALPHA] = {PIXEL, D3DBLEND_ONE},
    [D3DRS_DESTBLENDALPHA] = {PIXEL, D3DBLEND_ZERO},

    [D3DRS_SHADEMODE] = {BOTH, D3DSHADE_GOURAUD},
    [D3DRS_FOGSTART] = {BOTH, 0},
    [D3DRS_FOGEND] = {BOTH, FLOAT_1},
    [D3DRS_FOGDENSITY] = {BOTH, FLOAT_1},

    [D3DRS_CULLMODE] = {VERTEX, D3DCULL_CCW},
    [D3DRS_FOGENABLE] = {VERTEX, 0},
    [D3DRS_FOGCOLOR] = {VERTEX, 0},
    [D3DRS_FOGTABLEMODE] = {VERTEX, 0},
    [D3DRS_FOGVERTEXMODE] = {VERTEX, 0},
    [D3DRS_RANGEFOGENABLE] = {VERTEX, 0},
    [D3DRS_SPECULARENABLE] = {VERTEX, 0},
    [D3DRS_AMBIENT] = {VERTEX, 0},
    [D3DRS_CLIPPING] = {VERTEX, TRUE},
    [D3DRS_LIGHTING] = {VERTEX, TRUE},
    [D3DRS_COLORVERTEX] = {VERTEX, TRUE},
    [D3DRS_LOCALVIEWER] = {VERTEX, TRUE},
    [D3DRS_MULTISAMPLEANTIALIAS] = {VERTEX, TRUE},
    [D3DRS_NORMALIZENORMALS] = {VERTEX, 0},
    [D3DRS_DIFFUSEMATERIALSOURCE] = {VERTEX, D3DMCS_COLOR1},
    [D3DRS_SPECULARMATERIALSOURCE] = {VERTEX, D3DMCS_COLOR2},
    [D3DRS_AMBIENTMATERIALSOURCE] = {VERTEX, D3DMCS_MATERIAL},
    [D3DRS_EMISSIVEMATERIALSOURCE] = {VERTEX, D3DMCS_MATERIAL},
    [D3DRS_VERTEXBLEND] = {VERTEX, 0},
    [D3DRS_INDEXEDVERTEXBLENDENABLE] = {VERTEX, 0},
    [D3DRS_CLIPPLANEENABLE] = {VERTEX, 0},
    [D3DRS_POINTSIZE] = {VERTEX, FLOAT_1},
    [D3DRS_POINTSIZE_MIN] = {VERTEX, FLOAT_1},
    [D3DRS_POINTSCALE_A] = {VERTEX, FLOAT_1},
    [D3DRS_POINTSIZE_MAX] = {VERTEX, FLOAT_8192},
    [D3DRS_POINTSPRITEENABLE] = {VERTEX, 0},
    [D3DRS_POINTSCALEENABLE] = {VERTEX, 0},
    [D3DRS_POINTSCALE_B] = {VERTEX, 0},
    [D3DRS_POINTSCALE_C] = {VERTEX, 0},
    [D3DRS_MULTISAMPLEMASK] = {VERTEX, UINT32_MAX},
    [D3DRS_PATCHEDGESTYLE] = {VERTEX, 0},
    [D3DRS_TWEENFACTOR] = {VERTEX, 0},
    [D3DRS_POSITIONDEGREE] = {VERTEX, D3DDEGREE_CUBIC},
    [D3DRS_NORMALDEGREE] = {VERTEX, D3DDEGREE_LINEAR},
    [D3DRS_MINTESSELLATIONLEVEL] = {VERTEX, FLOAT_1},
    [D3DRS_MAXTESSELLATIONLEVEL] = {VERTEX, FLOAT_1},
    [D3DRS_ADAPTIVETESS_X] = {VERTEX, 0},
    [D3DRS_ADAPTIVETESS_Y] = {VERTEX, 0},
    [D3DRS_ADAPTIVETESS_Z] = {VERTEX, FLOAT_1},
    [D3DRS_ADAPTIVETESS_W] = {VERTEX, 0},
    [D3DRS_ENABLEADAPTIVETESSELLATION] = {VERTEX, 0},
};

static const struct row sampler_rows[SAMPLER_STATE_COUNT] = {
    [D3DSAMP_ADDRESSU] = {PIXEL, D3DTADDRESS_WRAP},
    [D3DSAMP_ADDRESSV] = {PIXEL, D3DTADDRESS_WRAP},
    [D3DSAMP_ADDRESSW] = {PIXEL, D3DTADDRESS_WRAP},
    [D3DSAMP_BORDERCOLOR] = {PIXEL, 0},
    [D3DSAMP_MAGFILTER] = {PIXEL, D3DTEXF_POINT},
    [D3DSAMP_MINFILTER] = {PIXEL, D3DTEXF_POINT},
    [D3DSAMP_MIPFILTER] = {PIXEL, D3DTEXF_NONE},
    [D3DSAMP_MIPMAPLODBIAS] = {PIXEL, 0},
    [D3DSAMP_MAXMIPLEVEL] = {PIXEL, 0},
    [D3DSAMP_MAXANISOTROPY] = {PIXEL, 1},
    [D3DSAMP_SRGBTEXTURE] = {PIXEL, 0},
    [D3DSAMP_ELEMENTINDEX] = {PIXEL, 0},
    [D3DSAMP_DMAPOFFSET] = {VERTEX, 0},
};

static const struct row stage_rows[STAGE_STATE_COUNT] = {
    [D3DTSS_COLOROP] = {PIXEL, D3DTOP_DISABLE},  [D3DTSS_ALPHAOP] = {PIXEL, D3DTOP_DISABLE},
    [D3DTSS_COLORARG1] = {PIXEL, D3DTA_TEXTURE}, [D3DTSS_ALPHAARG1] = {PIXEL, D3DTA_TEXTURE},
    [D3DTSS_COLORARG0] = {PIXEL, D3DTA_CURRENT}, [D3DTSS_COLORARG2] = {PIXEL, D3DTA_CURRENT},
    [D3DTSS_ALPHAARG0] = {PIXEL, D3DTA_CURRENT}, [D3DTSS_ALPHAARG2] = {PIXEL, D3DTA_CURRENT},
    [D3DTSS_RESULTARG] = {PIXEL, D3DTA_CURRENT}, [D3DTSS_BUMPENVMAT00] = {PIXEL, 0},
    [D3DTSS_BUMPENVMAT01] = {PIXEL, 0},          [D3DTSS_BUMPENVMAT10] = {PIXEL, 0},
    [D3DTSS_BUMPENVMAT11] = {PIXEL, 0},          [D3DTSS_BUMPENVLSCALE] = {PIXEL, 0},
    [D3DTSS_BUMPENVLOFFSET] = {PIXEL, 0},        [D3DTSS_TEXCOORDINDEX] = {BOTH, 0},
    [D3DTSS_TEXTURETRANSFORMFLAGS] = {BOTH, 0},
};

static void rows_initialize(DWORD *states, const struct row *rows, size_t count)
{
    for (size_t i = 0; i < count; i++)
        states[i] = rows[i].initial;
}

void values9_set_defaults(struct values9 *values, bool has_depth_buffer)
{
    memset(values, 0, sizeof *values);
    rows_initialize(values->render, render_rows, RENDER_STATE_COUNT);
    values->render[D3DRS_ZENABLE] = has_depth_buffer;
    for (size_t i = 0; i < SAMPLER_COUNT; i++)
        rows_initialize(values->samplers[i], sampler_rows, SAMPLER_STATE_COUNT);
    for (DWORD i = 0; i < STAGE_COUNT; i++) {
        rows_initialize(values->stages[i], stage_rows, STAGE_STATE_COUNT);
        values->stages[i][D3DTSS_TEXCOORDINDEX] = i;
    }
    values->stages[0][D3DTSS_COLOROP] = D3DTOP_MODULATE;
    values->stages[0][D3DTSS_ALPHAOP] = D3DTOP_SELECTARG1;
    for (size_t i = 0; i < ARRAY_SIZE(values->transforms); i++)
        values->transforms[i] = (D3DMATRIX){._11 = 1, ._22 = 1, ._33 = 1, ._44 = 1};
    for (size_t i = 0; i < STREAM_COUNT; i++)
        values->frequencies[i] = 1;
    values->viewport.MaxZ = 1;
}

static void rows_choose(struct state_block9 *block, const DWORD *states, const struct row *rows,
                        size_t count, enum group group)
{
    for (size_t i = 0; i < count; i++) {
        if (rows[i].group & group)
            state_block9_choose(block, &states[i], sizeof states[i]);
    }
}

void state_block9_choose_type(struct state_block9 *block, D3DSTATEBLOCKTYPE type)
{
    const struct values9 *values = &block->state.values;
    const enum group group = type == D3DSBT_PIXELSTATE ? PIXEL : VERTEX;

    if (type == D3DSBT_ALL) {
        state_block9_choose(block, values, sizeof *values);
        memset(block->slot_is_chosen, true, sizeof block->slot_is_chosen);
        return;
    }
    rows_choose(block, values->render, render_rows, RENDER_STATE_COUNT, group);
    for (size_t i = 0; i < SAMPLER_COUNT; i++)
        rows_choose(block, values->samplers[i], sampler_rows, SAMPLER_STATE_COUNT, group);
    for (size_t i = 0; i < STAGE_COUNT; i++)
        rows_choose(block, values->stages[i], stage_rows, STAGE_STATE_COUNT, group);
    if (group == PIXEL) {
        block->slot_is_chosen[SLOT_PIXEL_SHADER] = true;
        state_block9_choose(block, &values->pixel_constants, sizeof values->pixel_constants);
        return;
    }
    block->slot_is_chosen[SLOT_VERTEX_SHADER] = block->slot_is_chosen[SLOT_DECLARATION] = true;
    state_block9_choose(block, &values->vertex_constants, sizeof values->vertex_constants);
    state_block9_choose(block, values->frequencies, sizeof values->frequencies);
    state_block9_choose(block, &values->patch_segments, sizeof values->patch_segments);
}
