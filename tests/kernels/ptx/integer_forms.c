#include "forms.h"

#define WORDS "u32 s32 u64 s64"
#define NARROW "u16 s16 u32 s32"
/* Sets the carry from k, and afterwards leaves it in e. */
#define CARRY_IN "and.b32 r0, k, 1; add.cc.u32 r0, r0, 0xffffffff; "
#define CARRY_OUT "; addc.u32 e, 0, 0"
#define BORROW_IN "and.b32 r0, k, 1; sub.cc.u32 r0, 0, r0; "
#define BORROW_OUT "; subc.u32 e, 0, 0"
#define VIDEO_TYPES "<.u32.u32.u32/.s32.s32.s32/.u32.s32.u32/.s32.u32.s32>"

static const struct form integers[] = {
    {"<add/sub/min/max/div/rem/mul.lo/mul.hi>.$T d, a, b", BINARY, INTEGERS},
    {"<add/sub/min/mul.lo/mul.hi/div/rem>.$T d, a, <7/16>", UNARY, INTEGERS},
    {"<sub/div/rem>.$T d, <-1/100>, a", UNARY, SIGNED},
    {"<add/sub>.sat.s32 d, a, b", BINARY, "s32"},
    {"<add/min/max>.$T d, a, b", BINARY, "u16x2 s16x2"},
    {"<min/max>.relu.$T d, a, b", BINARY, "s32 s16x2"},
    {"<abs/neg>.$T d, a", UNARY, SIGNED},
    {"<mad.lo/mad.hi/sad>.$T d, a, b, c", TERNARY, INTEGERS},
    {"<mad/mad24>.hi.sat.s32 d, a, b, c", TERNARY, "s32"},
    {"mul.wide.$T d, a, <b/4/-12>", "$W = $T $T", NARROW},
    {"mad.wide.$T d, a, b, c", "$W = $T $T $W", NARROW},
    {"mul24<.lo/.hi>.$T d, a, b", BINARY, "u32 s32"},
    {"mad24<.lo/.hi>.$T d, a, b, c", TERNARY, "u32 s32"},
    {"<dp4a/dp2a.lo/dp2a.hi>.$T<.u32/.s32> d, a, b, c", TERNARY, "u32 s32"},

    {"add.cc.$T d, a, b" CARRY_OUT, "$T u32 = $T $T", WORDS},
    {"sub.cc.$T d, a, b" BORROW_OUT, "$T u32 = $T $T", WORDS},
    {CARRY_IN "addc</.cc>.$T d, a, b" CARRY_OUT, "$T u32 = $T $T $T u32", WORDS},
    {BORROW_IN "subc</.cc>.$T d, a, b" BORROW_OUT, "$T u32 = $T $T $T u32", WORDS},
    {"mad<.lo/.hi>.cc.$T d, a, b, c" CARRY_OUT, "$T u32 = $T $T $T", WORDS},
    {CARRY_IN "madc<.lo/.hi></.cc>.$T d, a, b, c" CARRY_OUT, "$T u32 = $T $T $T u32", WORDS},

    {"<vadd/vsub/vabsdiff/vmin/vmax>" VIDEO_TYPES "</.sat> d, a.b1, b.h1", BINARY, "u32"},
    {"<vadd/vsub/vabsdiff/vmin/vmax>" VIDEO_TYPES ".add d, a, b, c", TERNARY, "u32"},
    {"<vadd/vabsdiff>.s32.s32.s32<.min/.max> d, a.h0, b.b3, c", TERNARY, "u32"},
    {"vadd.$T.s32.s32</.sat> d<.b0/.b1/.b2/.b3/.h0/.h1>, a.h0, b, c", TERNARY, "u32 s32"},
    {"<vadd/vsub>" VIDEO_TYPES ".sat d, a, b", BINARY, "u32"},
    {"<vshl/vshr>.$T.$T.u32<.clamp/.wrap> d, a, b", "$T = $T count", "u32 s32"},
    {"vset.$T.$T<.lt/.eq/.ge> d, a.b0, b.h0", BINARY, "u32 s32"},
    {"vmad.$T.$T.$T</.po></.sat></.shr7/.shr15> d, <a.h0, b.b1/a, b>, c", TERNARY, "u32 s32"},
    {"vmad.s32.$T.u32</.sat> d, <-a.h1, b.h0, c/a.h1, b.h0, -c>", TERNARY, "u32 s32"},
    {"vadd4.$T.$T.$T</.add> d.b20, a.b0167, b.b5432, c", TERNARY, "u32 s32"},
    {"vsub2.$T.$T.$T.sat d.h1, a.h02, b.h31, c", TERNARY, "u32 s32"},
    {"<vadd/vsub/vavrg/vabsdiff/vmin/vmax><2/4>.$T.$T.$T</.sat/.add> d, a, b, c", TERNARY,
     "u32 s32"},
    {"vset<2/4>.$T.$T<.eq/.ne/.lt/.le/.gt/.ge> d, a, b, c", TERNARY, "u32 s32"},
};

const struct form_table integer_forms = {"integer", integers, ARRAY_SIZE(integers), true};

static const struct form bits[] = {
    {"<and/or/xor>.$T d, a, b", BINARY, BITS " pred"},
    {"<and/or/xor>.$T d, a, 0x0ff0", UNARY, BITS},
    {"<not/mov>.$T d, a", UNARY, BITS " pred"},
    {"mov.pred p, <0/1>; xor.pred d, a, p", UNARY, "pred"},
    {"cnot.$T d, a", UNARY, BITS},
    {"shl.$T d, a, <b/0/5/16/32/64>", "$T = $T count", BITS},
    {"shr.$T d, a, <b/0/5/16/32/64>", "$T = $T count", BITS " " INTEGERS},
    {"shf<.l/.r><.wrap/.clamp>.b32 d, a, b, <c/7>", "u32 = u32 u32 count"},
    {"<popc/clz>.$T d, a", "u32 = $T", "b32 b64"},
    {"brev.$T d, a", UNARY, "b32 b64"},
    {"bfind</.shiftamt>.$T d, a", "u32 = $T", WORDS},
    {"bfe.$T d, c, a, b", "$T = count count $T", WORDS},
    {"bfe.$T d, a, <0/8/29>, <0/8>", UNARY, WORDS},
    {"bfi.$T d, c, k, a, b", "$T = count count $T $T", "b32 b64"},
    {"bfi.$T d, a, b, 8, 12", BINARY, "b32 b64"},
    {"bmsk<.clamp/.wrap>.b32 d, a, b", "u32 = count count"},
    {"szext<.clamp/.wrap>.$T d, a, b", "$T = $T count", "u32 s32"},
    {"and.b32 r0, b, 31; rem.s32 r1, c, 6; fns.b32 d, a, r0, r1", TERNARY, "u32"},
    {"prmt.b32</.f4e/.b4e/.rc8/.ecl/.ecr/.rc16> d, a, b, c", TERNARY, "u32"},
    {"prmt.b32 d, a, b, <0x7610/0x8c40/0x0123>", BINARY, "u32"},
    {"lop3.b32 d, a, b, c, <0/1/2/4/8/0x10/0x20/0x40/0x80/0x96/0xca/0xe8/0xff>", TERNARY, "u32"},
    {"lop3<.or/.and>.b32 d|e, a, b, c, 0x80, k", "u32 pred = u32 u32 u32 pred"},

    {"mov.$T d, a", UNARY, INTEGERS " f32 f64"},
    /* Sequences that the interpreter merges into one operation. */
    {"shr.u32 r0, a, 8; and.b32 d, r0, 0xff", UNARY, "u32"},
    {"mul.lo.u32 r0, a, b; add.u32 d, r0, c", TERNARY, "u32"},
    {"mov.b32 d, {a, b}", "u32 = u16 u16"},
    {"mov.b64 d, {a, b}", "u64 = u32 u32"},
    {"mov.b64 d, {a, b, c, k}", "u64 = u16 u16 u16 u16"},
    {"mov.b32 {d, e}, a", "u16 u16 = u32"},
    {"mov.b64 {d, e}, a", "u32 u32 = u64"},
    {"mov.b64 {_, d}, a", "u32 = u64"},
    {"mov.b64 {h0, d, h1, e}, a", "u16 u16 = u64"},
    {"{.reg .b8 v0, v1, v2, v3; mov.b32 {v0, v1, v2, v3}, a; mov.b32 d, {v2, v0, v3, v1};} "
     "mov.b32 e, a",
     "u32 u32 = u32"},
    {"{.reg .v2 .b32 v; mov.v2.b32 v, {a, b}; mov.b32 d, v.y; mov.b32 e, v.x;} not.b32 d, d",
     "u32 u32 = u32 u32"},
    {"add.u32 d, a, <010/0b101/0xFFU/-3/WARP_SZ>", UNARY, "u32"},
    {"add.f32 d, a, <0f3FC00000/1.5e-3/-2.0/0d3FF8000000000001>", UNARY, "f32"},
    {"add.f64 d, a, <0d3FF8000000000001/0.1>", UNARY, "f64"},
    {"mov.$T d, b; <@c/@!c> add.$T d, a, b", "$T = $T $T pred", UNSIGNED " f32"},
};

const struct form_table bit_forms = {"bit", bits, ARRAY_SIZE(bits), true};
