#include "forms.h"

#define ANY_ROUNDING "</.rn/.rz/.rm/.rp>"
#define HALVES "f16 f16x2"
#define BRAIN_HALVES "bf16 bf16x2"

static const struct form floats[] = {
    {"<add/sub/mul>" ANY_ROUNDING "</.ftz></.sat>.f32 d, a, b", BINARY, "f32"},
    {"<add/sub/mul>" ANY_ROUNDING ".f64 d, a, b", BINARY, "f64"},
    {"<fma/mad>" ROUNDED "</.ftz></.sat>.f32 d, a, b, c", TERNARY, "f32"},
    {"<fma/mad>" ROUNDED ".f64 d, a, b, c", TERNARY, "f64"},
    {"mul.rn.$T e, a, b; neg.$T e, e; fma" ROUNDED ".$T d, a, b, e; mov.$T e, a", "$T $T = $T $T",
     "f32 f64"},
    /* The driver's compiler fuses these, unless a rounding is named. */
    {".reg .$T v; mul</.rn>.$T v, a, b; <add.$T d, v, c/sub.$T d, v, c/sub.$T d, c, v>", TERNARY,
     "f32"},
    {".reg .$T v; mul.$T v, a, b; <add.$T d, v, c/sub.$T d, v, c/sub.$T d, c, v>", TERNARY, "f64"},
    {".reg .$T v; mul.ftz.$T v, a, b; <add.ftz.$T d, v, c/sub.ftz.$T d, v, c/sub.ftz.$T d, c, v>",
     TERNARY, "f32"},
    {".reg .$T v, u; mul.$T v, a, b; mul.$T u, c, k; <add/sub>.$T d, v, u", TERNARY " $T", "f32"},
    {"div" ROUNDED "</.ftz>.f32 d, a, b", BINARY, "f32"},
    {"div" ROUNDED ".f64 d, a, b", BINARY, "f64"},
    {"<rcp/sqrt>" ROUNDED "</.ftz>.f32 d, a", UNARY, "f32"},
    {"<rcp/sqrt>" ROUNDED ".f64 d, a", UNARY, "f64"},
    {"<abs/neg></.ftz>.f32 d, a", UNARY, "f32"},
    {"<abs/neg>.f64 d, a", UNARY, "f64"},
    {"<min/max></.ftz></.NaN></.xorsign.abs>.f32 d, a, b", BINARY, "f32"},
    {"<min/max>.f64 d, a, b", BINARY, "f64"},
    {"copysign.$T d, a, b", BINARY, "f32 f64"},
    {"testp<.finite/.infinite/.number/.notanumber/.normal/.subnormal>.$T d, a", "pred = $T",
     "f32 f64"},

    {"div<.approx/.full></.ftz>.f32 d, a, b", BINARY, "f32", .ulps = 2},
    {"<rcp/sqrt>.approx</.ftz>.f32 d, a", UNARY, "f32", .ulps = 1},
    {"<rsqrt/ex2>.approx</.ftz>.f32 d, a", UNARY, "f32", .ulps = 2},
    {"lg2.approx</.ftz>.f32 d, a", UNARY, "f32", .ulps = 2, .absolute = 0x1p-22},
    {"<sin/cos>.approx</.ftz>.f32 d, a", UNARY, "f32", .absolute = 0x1p-20},
    {"tanh.approx.f32 d, a", UNARY, "f32", .ulps = 0x1p8},
    {"rsqrt.approx.f64 d, a", UNARY, "f64", .ulps = 2},
    /* These fill only the upper word. */
    {"<rcp/rsqrt>.approx.ftz.f64 d, a", UNARY, "f64", .ulps = 0x1p32},
};

const struct form_table float_forms = {"float", floats, ARRAY_SIZE(floats), true};

static const struct form halves[] = {
    {"<add/sub/mul></.rn></.ftz></.sat>.$T d, a, b", BINARY, HALVES},
    {"fma.rn</.ftz></.sat/.relu>.$T d, a, b, c", TERNARY, HALVES},
    {"<abs/neg></.ftz>.$T d, a", UNARY, HALVES},
    {"<min/max></.ftz></.NaN></.xorsign.abs>.$T d, a, b", BINARY, HALVES},
    {"<ex2/tanh>.approx.$T d, a", UNARY, HALVES, .ulps = 1},

    {"<add/sub/mul>.rn.$T d, a, b", BINARY, BRAIN_HALVES},
    {"fma.rn</.relu>.$T d, a, b, c", TERNARY, BRAIN_HALVES},
    {"<abs/neg>.$T d, a", UNARY, BRAIN_HALVES},
    {"<min/max></.NaN>.$T d, a, b", BINARY, BRAIN_HALVES},
    {"<ex2.approx.ftz/tanh.approx>.$T d, a", UNARY, BRAIN_HALVES, .ulps = 1},
};

const struct form_table half_forms = {"half", halves, ARRAY_SIZE(halves), true};

#define PTX_1_4 .header = ".version 1.4\n.target sm_13\n"
#define PTX_2_3 .header = ".version 2.3\n.target sm_20\n.address_size 64\n"
#define PTX_6_0 .header = ".version 6.0\n.target sm_52\n.address_size 64\n"

/* Targets before sm_20 flush single-precision denormals without being asked. */
static const struct form legacy[] = {
    {"<add/sub/mul/min/max>.$T d, a, b", BINARY, "f32 f64", PTX_1_4},
    {"cvt.rn.f16.f32 h0, a; cvt.f32.f16 d, h0", UNARY, "f32", PTX_1_4},
    {"<abs/neg/sqrt.rn/rcp.rn>.f64 d, a", UNARY, "f64", PTX_1_4},
    {"<abs/neg/cvt.sat.f32/cvt.rpi.f32>.f32 d, a", UNARY, "f32", PTX_1_4},
    {"<mad/mad.sat>.f32 d, a, b, c", TERNARY, "f32", PTX_1_4},
    {"mad.rn.f64 d, a, b, c", TERNARY, "f64", PTX_1_4},
    {"div<.approx/.full>.f32 d, a, b", BINARY, "f32", PTX_1_4, .ulps = 2},
    {"<rcp/sqrt/rsqrt/ex2>.approx.f32 d, a", UNARY, "f32", PTX_1_4, .ulps = 2},
    {"setp<.eq/.lt>.f32 d, a, b", "pred = f32 f32", PTX_1_4},
    {"set.gt.u32.f32 d, a, b", "u32 = f32 f32", PTX_1_4},
    {"slct.u32.f32 d, a, c, b", "u32 = u32 f32 u32", PTX_1_4},
    {"cvt.rpi.$T.f32 d, a", "$T = f32", "s32 s64", PTX_1_4},
    {"cvt.f64.f32 d, a", "f64 = f32", PTX_1_4},
    {"cvt.rn.f32.f64 d, a", "f32 = f64", PTX_1_4},
    {"mov.u16 h0, %ntid.x; mul.wide.u16 r0, h0, 0; mul24.lo.s32 d, a, b; add.s32 d, d, r0", BINARY,
     "s32", PTX_1_4},
    {"<add/mul/div.rn>.f32 d, a, b", BINARY, "f32", PTX_2_3},
    {"mad.rn.f32 d, a, b, c", TERNARY, "f32", PTX_6_0},
};

const struct form_table legacy_forms = {"legacy", legacy, ARRAY_SIZE(legacy), true};
