#include "forms.h"

#define ORDERED "<.eq/.ne/.lt/.le/.gt/.ge>"
#define FLOAT_TESTS "<.eq/.ne/.lt/.le/.gt/.ge/.equ/.neu/.ltu/.leu/.gtu/.geu/.num/.nan>"
#define TESTED "pred = $T $T"

static const struct form comparisons[] = {
    {"setp<.eq/.ne>.$T d, a, b", TESTED, BITS},
    {"setp" ORDERED ".$T d, a, b", TESTED, INTEGERS},
    {"setp<.lo/.ls/.hi/.hs>.$T d, a, b", TESTED, UNSIGNED},
    {"setp<.lt/.ge>.$T d, <a, 7/7, a>", "pred = $T", INTEGERS},
    {"setp" FLOAT_TESTS "</.ftz>.$T d, a, b", TESTED, "f16 f32"},
    {"setp" FLOAT_TESTS ".$T d, a, b", TESTED, "f64 bf16"},
    {"setp" FLOAT_TESTS "</.ftz>.f16x2 d|e, a, b", "pred pred = $T $T", "f16x2"},
    {"setp<.lt/.neu>.bf16x2 d|e, a, b", "pred pred = $T $T", "bf16x2"},
    {"setp.lt.$T d|e, a, b", "pred pred = $T $T", "s32 u64 f32 f64"},
    {"setp.le<.and/.or/.xor>.$T d|e, a, b, </!>c", "pred pred = $T $T pred", "s32 f32 f16x2"},
    {"setp.le<.and/.or/.xor>.$T d, a, b, c", "pred = $T $T pred", "u16 s64 f16 f64"},

    {"set<.eq/.lt/.ge>.$U.$T d, a, b", "$U = $T $T", INTEGERS " f32 f64", "u32 s32 f32"},
    {"set" FLOAT_TESTS ".ftz.u32.f32 d, a, b", "u32 = f32 f32"},
    {"set.gt<.and/.or/.xor>.$U.$T d, a, b, </!>c", "$U = $T $T pred", "s32 f32", "u32 f32"},
    {"set<.eq/.ltu></.ftz>.$U.f16 d, a, b", "$U = f16 f16", NULL, "f16 u16 s16 u32 s32"},
    {"set" FLOAT_TESTS ".$U.f16x2 d, a, b", "$U = f16x2 f16x2", NULL, "f16x2 u32"},
    {"set.lt.$U.$T d, a, b", "$U = $T $T", "s32 f32 f64", "f16 bf16"},
    {"set<.lt/.neu>.$U.bf16x2 d, a, b", "$U = bf16x2 bf16x2", NULL, "bf16x2 u32"},

    {"selp.$T d, a, b, c", "$T = $T $T pred", BITS " " INTEGERS " f32 f64"},
    {"selp.$T d, <1, 0/a, -1>, b", "$T = $T pred", UNSIGNED},
    {"slct.$T.s32 d, a, c, b", "$T = $T s32 $T", BITS " s32 f32 f64"},
    {"slct</.ftz>.$T.f32 d, a, c, b", "$T = $T f32 $T", BITS " s32 f32 f64"},
};

const struct form_table compare_forms = {"compare", comparisons, ARRAY_SIZE(comparisons), true};

#define ALL_INTEGERS "u8 s8 " INTEGERS
#define TO_INTEGER "<.rni/.rzi/.rmi/.rpi>"
#define CONVERTS "$U = $T"

static const struct form conversions[] = {
    {"cvt.$U.$T d, a", CONVERTS, ALL_INTEGERS, ALL_INTEGERS},
    /* Saturation is refused where it could do nothing. */
    {"cvt.sat.$U.$T d, a", CONVERTS, "s8 " INTEGERS, "u8"},
    {"cvt.sat.$U.$T d, a", CONVERTS, "u8 " INTEGERS, "s8"},
    {"cvt.sat.$U.$T d, a", CONVERTS, "s8 u32 u64 " SIGNED, "u16"},
    {"cvt.sat.$U.$T d, a", CONVERTS, UNSIGNED " s32 s64", "s16"},
    {"cvt.sat.$U.$T d, a", CONVERTS, "s8 u64 " SIGNED, "u32"},
    {"cvt.sat.$U.$T d, a", CONVERTS, "u32 u64 s64", "s32"},
    {"cvt.sat.$U.$T d, a", CONVERTS, "s8 " SIGNED, "u64"},
    {"cvt.sat.$U.$T d, a", CONVERTS, "u64", "s64"},
    /* Registers wider than the type. */
    {"cvt.$U.$T d, a", "u32 = u32", "u8 s8 u16 s16 s32", "u8 s8 u16 s16 s32"},
    {"cvt.$U.$T d, a", "u64 = u64", "s8 u16 s32 u32", "s8 u16 s32 u32 s64"},
    {"cvt.rzi.$U.f32 d, a", "u32 = f32", NULL, "u8 s8 u16 s16"},
    {"cvt.rn.f32.$T d, a", "f32 = u32", "u8 s8 u16 s16"},

    {"cvt" ROUNDED "</.sat>.$U.$T d, a", CONVERTS, ALL_INTEGERS, "f16 f32 f64"},
    {"cvt.rn.ftz.f32.$T d, a", "f32 = $T", "s32 u64"},
    {"cvt" TO_INTEGER "</.sat>.$U.$T d, a", CONVERTS, "f16 f64", ALL_INTEGERS},
    {"cvt" TO_INTEGER "</.ftz></.sat>.$U.$T d, a", CONVERTS, "f32", ALL_INTEGERS},

    {"cvt</.rni/.rzi/.rmi/.rpi></.sat>.$T.$T d, a", UNARY, "f16 f64"},
    {"cvt</.rni/.rzi/.rmi/.rpi></.ftz></.sat>.$T.$T d, a", UNARY, "f32"},
    {"cvt</.ftz></.sat>.$U.$T d, a", CONVERTS, "f16", "f32"},
    {"cvt</.ftz></.sat>.$U.$T d, a", CONVERTS, "f32", "f64"},
    {"cvt</.sat>.$U.$T d, a", CONVERTS, "f16", "f64"},
    {"cvt" ROUNDED "</.ftz></.sat>.$U.$T d, a", CONVERTS, "f32", "f16"},
    {"cvt" ROUNDED "</.ftz></.sat>.$U.$T d, a", CONVERTS, "f64", "f32"},
    {"cvt" ROUNDED "</.sat>.$U.$T d, a", CONVERTS, "f64", "f16"},
    {"cvt<.rn/.rz><.relu/.satfinite/.relu.satfinite>.$U.f32 d, a", "$U = f32", NULL, "f16 bf16"},
    {"cvt<.rn/.rz></.relu/.satfinite>.$U.f32 d, a, b", "$U = f32 f32", NULL, "f16x2 bf16x2"},

    {"cvt" ROUNDED ".bf16.$T d, a", "bf16 = $T", "f16 f32 f64 " INTEGERS},
    {"cvt.$U.bf16 d, a", "$U = bf16", NULL, "f32 f64"},
    {"cvt.rn.f16.bf16 d, a", "f16 = bf16"},
    {"cvt" TO_INTEGER ".$U.bf16 d, a", "$U = bf16", NULL, "bf16 " INTEGERS},

    {"cvt<.rna/.rna.satfinite/.rn/.rz/.rn.relu>.tf32.f32 d, a", "u32 = f32"},
    {"cvt.rn.satfinite</.relu><.e4m3x2/.e5m2x2>.f32 d, a, b", "u16 = f32 f32"},
    {"cvt.rn.satfinite</.relu><.e4m3x2/.e5m2x2>.f16x2 d, a", "u16 = f16x2"},
    {"cvt.rn</.relu>.f16x2<.e4m3x2/.e5m2x2> d, a", "u32 = u16"},
    {"cvt<.rp/.rm>.ftz.bf16.f32 d, a", "bf16 = f32"},
    {"cvt.ftz.f32.bf16 d, a", "f32 = bf16"},

    /* The optimiser merges these into one operation where the bounds allow. */
    {"max.f32 r0, a, <0.0/-0.0/-128.0/300.0>; min.f32 r1, r0, <255.0/65535.5/3e9>; cvt.rzi.$U.f32 "
     "d, r1",
     "$U = f32", NULL, "u32 s32 u8 s16"},

    {"cvt.pack.sat<.u16/.s16>.s32 d, a, b", BINARY, "s32"},
    {"cvt.pack.sat<.u8/.s8/.u4/.s4/.u2/.s2>.s32.b32 d, a, b, c", TERNARY, "s32"},
};

const struct form_table convert_forms = {"convert", conversions, ARRAY_SIZE(conversions), true};
