#include "forms.h"

#define SPACES "global shared local"
#define STORED "b8 u8 s8 " BITS " " INTEGERS " f32 f64"
#define SIZES "u8 u16 u32 u64"
#define FILL "st.$U.v2.b64 [at_$U], {a, b}; "
#define READ_BACK "; ld.$U.v2.b64 {d, e}, [at_$U]"
#define TWO_WORDS "u64 u64 = u64 u64"

static const char declarations[] =
    ".shared .align 16 .b8 pool[8192];\n"
    ".extern .shared .align 16 .b8 dynamic[];\n"
    ".const .align 16 .b32 constants[8] = {0x80818283, 0x04050607, -1, 3, 0x3f800000, 6, 7};\n"
    ".global .align 16 .b32 globals[2][4] = {{0x80818283, 0x04050607, -1, 3}, {5, 6, 7, 8}};\n";

/* at_X is the thread's 32 bytes in space X, via_X the generic address, and all_X the block's. */
static const char setup[] =
    ".local .align 16 .b8 stack[32];\n"
    ".reg .b64 at_global, at_shared, at_local, via_global, via_shared, via_local;\n"
    ".reg .b64 all_global, all_shared;\n"
    "mul.wide.u32 w0, t, 32; mov.u64 at_global, g; sub.u64 all_global, g, w0;\n"
    "mov.u64 all_shared, pool; add.u64 at_shared, all_shared, w0; mov.u64 at_local, stack;\n"
    "cvta.global.u64 via_global, at_global; cvta.shared.u64 via_shared, at_shared;\n"
    "cvta.local.u64 via_local, at_local; mov.u64 w0, 0;\n"
    "st.shared.v2.b64 [at_shared], {w0, w0}; st.shared.v2.b64 [at_shared+16], {w0, w0};\n"
    "st.local.v2.b64 [at_local], {w0, w0}; st.local.v2.b64 [at_local+16], {w0, w0}; bar.sync 0;";

static const struct form memory[] = {
    {FILL "ld.$U.$T d, [at_$U+8]", "$T = u64 u64", STORED, SPACES},
    {FILL "ld.$T d, [via_$U+8]", "$T = u64 u64", STORED, SPACES},
    {FILL "ld.$U<.u8/.s8/.u16/.s16> d, [at_$U+14]", "$T = u64 u64", "u32 u64", SPACES},
    {FILL "ld.$U<.u32/.s32> d, [at_$U+12]", "u64 = u64 u64", NULL, SPACES},
    {FILL "ld.$U.v2.$T {d, e}, [at_$U]", "$T $T = u64 u64", SIZES " s8 s16 f32 f64", SPACES},
    {FILL "ld.$U.v4.$T {r0, d, r1, e}, [at_$U]", "u32 u32 = u64 u64", "u8 s8 u16 s16 u32 f32",
     SPACES},
    {FILL "ld.v4.$T {d, _, e, _}, [via_$U]", "u32 u32 = u64 u64", "s8 u32", SPACES},
    {"st.$U.$T [at_$U+8], b" READ_BACK, "u64 u64 = u16 $T", STORED, SPACES},
    {"st.$T [via_$U+8], b" READ_BACK, "u64 u64 = u16 $T", SIZES, SPACES},
    {"st.$U.$T [at_$U+8], <b/0x5a>" READ_BACK, TWO_WORDS, "u8 u16 u32", SPACES},
    {"st.$U.v2.$T [at_$U], {a, b}" READ_BACK, "u64 u64 = $T $T", SIZES, SPACES},
    {"st.$U.v4.$T [at_$U], {a, b, b, a}" READ_BACK, "u64 u64 = $T $T", "u8 u16 u32 f32", SPACES},
    {"add.u64 w1, at_$U, 24; " FILL "ld.$U.u64 d, [w1+-16]", "u64 = u64 u64", NULL, SPACES},
    {FILL "mov.u64 d, 5; @c ld.$U.u64 d, [at_$U+8]; @!c st.$U.u64 [at_$U], b; "
          "ld.$U.u64 e, [at_$U]",
     TWO_WORDS " pred", NULL, SPACES},

    {FILL "ld<.volatile.$U/.weak.$U/.relaxed.gpu.$U/.acquire.cta.$U/.acquire.sys.$U>.u64 d, "
          "[at_$U+8]",
     "u64 = u64 u64", NULL, "global shared"},
    {"st<.volatile/.weak/.relaxed.sys/.release.gpu>.$U.u64 [at_$U], b" READ_BACK, TWO_WORDS, NULL,
     "global shared"},
    {"st.global<.wb/.cg/.cs/.wt/.L1::no_allocate>.u64 [g], b" READ_BACK, TWO_WORDS, NULL, "global"},
    {"ld.global<.ca/.cg/.cs/.lu/.cv/.nc/.nc.L1::evict_last/.L2::128B>.$T d, [in]", UNARY, "u32"},
    {"<ld.global.nc/ldu.global/ldu>.$T d, [first]", UNARY, "u8 s16 u32 f64"},
    {"<prefetch.global.L1/prefetch.L2/prefetchu.L1> [in]; mov.u32 d, a", UNARY, "u32"},
    {"createpolicy.fractional.L2::evict_last.b64 w1, 1.0; ld.global.L2::cache_hint.u32 d, [in], w1",
     UNARY, "u32"},
    {"mov.u64 w1, all_global; <applypriority.global.L2::evict_normal/discard.global.L2> [w1], 128; "
     "mov.u32 d, a",
     UNARY, "u32"},
    {"<pmevent 1/griddepcontrol.wait>; mov.u32 d, a", UNARY, "u32"},
    {"<membar.cta/membar.gl/membar.sys/fence.sc.gpu/fence.acq_rel.cta/nanosleep.u32 10>; "
     "mov.u32 d, a",
     UNARY, "u32"},

    /* Adjacent, reversed, strided, scattered and shared addresses each have their own path. */
    {"mad.wide.u32 w1, t, $S, all_$U; st.$U.$T [w1], b; bar.sync 0; <mov.u32 r0, t/"
     "sub.u32 r0, 255, t/mul.lo.u32 r0, t, 3/mul.lo.u32 r0, t, t/shr.u32 r0, t, 1/mov.u32 r0, 9>; "
     "and.b32 r0, r0, 255; mad.wide.u32 w1, r0, $S, all_$U; ld.$U.$T d, [w1]",
     BINARY, SIZES, "global shared"},
    {"mul.lo.u32 r0, t, 4; mad.wide.u32 w1, r0, $S, all_$U; st.$U.v4.$T [w1], {a, b, b, a}; "
     "ld.$U.v4.$T {r0, d, r1, e}, [w1]",
     "u32 u32 = u32 u32", "u8 u16 u32", "global shared"},
    {"mul.lo.u32 r0, t, 37; and.b32 r0, r0, 255; mad.wide.u32 w1, r0, $S, all_$U; "
     "st.$U.$T [w1], b; bar.sync 0; mad.wide.u32 w1, t, $S, all_$U; ld.$U.$T d, [w1]",
     BINARY, SIZES, "global shared"},
    {"and.b32 r0, t, 3; mad.wide.u32 w1, r0, $S, at_local; st.local.$T [w1], b; "
     "ld.local.$T d, [stack+$S]",
     BINARY, SIZES},
    {"rem.u32 r0, t, 3; setp.eq.u32 p, r0, 0; setp.eq.u32 q, r0, 1; "
     "selp.b64 w1, via_shared, via_local, p; selp.b64 w1, via_global, w1, q; st.$T [w1], b; "
     "ld.$T d, [w1]",
     BINARY, SIZES},
    {"mov.u32 r0, pool; mad.lo.u32 r0, t, 32, r0; st.shared.u32 [r0+4], b; "
     "ld.shared.u32 d, [at_shared+4]",
     BINARY, "u32"},
    {"mov.u64 w1, dynamic; mad.wide.u32 w1, t, 4, w1; st.shared.u32 [w1], b; bar.sync 0; "
     "ld.shared.u32 d, [dynamic+20]; mov.u32 e, %dynamic_smem_size",
     "u32 u32 = u32 u32"},

    {"ld.const.$T d, [constants+8]", UNARY, STORED},
    {"and.b32 r0, t, 3; mov.u64 w1, constants; mad.wide.u32 w1, r0, $S, w1; "
     "<ld.const/cvta.const.u64 w1, w1; ld>.$T d, [w1]",
     UNARY, SIZES " s8 s16"},
    {"ld<.const.v4.u32 {r0, d, e, r1}, [constants]/.global.v2.u32 {d, e}, [globals+16]>",
     "u32 u32 = u32"},
    {"and.b32 r0, t, 7; <mov/cvta.global>.u64 w1, globals; mad.wide.u32 w1, r0, 4, w1; "
     "ld.u32 d, [w1]",
     UNARY, "u32"},
    {"ld.global.u64 w1, [pointers]; ld.u32 d, [w1]; ld.global.f32 e, [scale]", "u32 f32 = u32",
     .declarations = ".global .u64 pointers[1] = {generic(globals)+4};\n"
                     ".global .f32 scale = 2.5;"},
    {"ld.const.u32 d, constants[3]; mov.u64 w1, constants[4]; ld.const.u32 e, [w1]",
     "u32 u32 = u32"},
    {".shared .b32 own[256]; mov.u64 w1, own; mad.wide.u32 w1, t, 4, w1; st.shared.u32 [w1], b; "
     "bar.sync 0; ld.shared.u32 d, [own+20]",
     BINARY, "u32"},
    {"mov.u64 w1, outputs; ld.param.u64 w1, [w1]; sub.u64 d, out, w1", UNARY, "u64"},
    {"ld.param.v2.u32 {r0, r1}, [outputs]; mov.b64 w1, {r0, r1}; sub.u64 d, out, w1", UNARY, "u64"},
    {"isspacep<.global/.shared/.local/.const> d, via_$U", "pred = u32", NULL, SPACES},
    {"cvta.const.u64 w1, constants; isspacep.const d, w1; cvta.to.const.u64 w1, w1; "
     "ld.const.u32 e, [w1+4]",
     "pred u32 = u32"},
    {"cvta.to.$U.u64 w1, via_$U; sub.u64 d, w1, at_$U", UNARY, "u64", SPACES},
};

const struct form_table memory_forms = {"memory", memory,       ARRAY_SIZE(memory),
                                        false,    declarations, setup};

#define SHARED_SPACES "global shared"
#define ON_OWN(operation) "st.$U.b$B [at_$U], a; " operation "; ld.$U.b$B e, [at_$U]"
#define OLD_AND_NEW "$T $T = $T $T"
/* Whatever order the block's threads take, the final value is the same. */
#define ON_ONE(operation) operation "; bar.sync 0; ld.$U.$T d, [all_$U]"

static const struct form atomics[] = {
    {ON_OWN("atom.$U<.and/.or/.xor/.exch>.$T d, [at_$U], b"), OLD_AND_NEW, "b32 b64",
     SHARED_SPACES},
    {ON_OWN("atom.$U.cas.$T d, [at_$U], b, c"), OLD_AND_NEW " $T", BITS, SHARED_SPACES},
    {ON_OWN("atom.$U<.min/.max>.$T d, [at_$U], b"), OLD_AND_NEW, "u32 s32 u64 s64", SHARED_SPACES},
    {ON_OWN("atom.$U<.inc/.dec>.$T d, [at_$U], b"), OLD_AND_NEW, "u32", SHARED_SPACES},
    {ON_OWN("atom<.$U.add.$T d, [at_$U]/.add.$T d, [via_$U]>, b"), OLD_AND_NEW,
     "u32 s32 u64 f32 f64", SHARED_SPACES},
    {ON_OWN("atom.$U.add.noftz.$T d, [at_$U], b"), OLD_AND_NEW, "f16 f16x2 bf16 bf16x2",
     SHARED_SPACES},
    {ON_OWN("atom<.relaxed.cta/.acquire.gpu/.release.sys/.acq_rel.gpu>.$U.add.$T d, [at_$U], b"),
     OLD_AND_NEW, "u32", SHARED_SPACES},
    {ON_OWN("red.$U<.and/.or/.xor>.$T [at_$U], b; mov.$T d, a"), OLD_AND_NEW, "b32 b64",
     SHARED_SPACES},
    {ON_OWN("red.$U<.min/.max>.$T [at_$U], b; mov.$T d, a"), OLD_AND_NEW, "u32 s32 u64 s64",
     SHARED_SPACES},
    {ON_OWN("red.$U<.inc/.dec>.$T [at_$U], b; mov.$T d, a"), OLD_AND_NEW, "u32", SHARED_SPACES},
    {ON_OWN("red.$U.add.$T [at_$U], b; mov.$T d, a"), OLD_AND_NEW, "u32 s32 u64 f32 f64",
     SHARED_SPACES},
    {ON_OWN("red.$U.add.noftz.$T [at_$U], b; mov.b$B d, a"), OLD_AND_NEW, "f16 f16x2",
     SHARED_SPACES},

    {"st.global.v2.$T [g], {a, c}; atom.global.add.v2.$T {d, e}, [g], {b, c}; ld.global.v2.$T {d, "
     "e}, [g]",
     OLD_AND_NEW " $T", "f32"},
    {"st.global.v2.b$B [g], {a, c}; red.global<.add/.min/.max>.noftz.v2.$T [g], {b, c}; "
     "ld.global.v2.b$B {d, e}, [g]",
     OLD_AND_NEW " $T", "f16 bf16x2"},

    {ON_ONE("red.$U<.add/.min/.max>.$T [all_$U], b"), BINARY, "u32 s32 u64", SHARED_SPACES},
    {ON_ONE("atom.$U<.or/.xor>.$T d, [all_$U], a"), UNARY, "b32 b64", SHARED_SPACES},
    {ON_ONE("atom.$U<.inc/.dec>.$T d, [all_$U], 99"), UNARY, "u32", SHARED_SPACES},
    {ON_ONE("cvt.rn.$T.u32 d, t; red.$U.add.$T [all_$U], d"), UNARY, "f32 f64", SHARED_SPACES},
    {ON_ONE("mov.u32 r0, 0; RETRY: mov.u32 r1, r0; add.u32 r2, r1, b; "
            "atom.$U.cas.b32 r0, [all_$U], r1, r2; setp.ne.u32 p, r0, r1; @p bra RETRY"),
     BINARY, "u32", SHARED_SPACES, .name = "compare-and-swap loop"},
    {ON_ONE("LOCK: atom.acquire.cta.$U.cas.b32 r0, [all_$U+4], 0, 1; setp.ne.u32 p, r0, 0; "
            "@p bra LOCK; ld.volatile.$U.u32 r1, [all_$U]; add.u32 r1, r1, b; "
            "st.volatile.$U.u32 [all_$U], r1; atom.release.cta.$U.exch.b32 r0, [all_$U+4], 0"),
     BINARY, "u32", SHARED_SPACES, .name = "spin lock"},
    {"and.b32 r0, b, 7; mad.wide.u32 w1, r0, 4, all_$U; atom.$U.add.u32 r0, [w1], 1; bar.sync 0; "
     "ld.$U.u32 d, [w1]",
     BINARY, "u32", SHARED_SPACES, .name = "histogram"},
};

const struct form_table atomic_forms = {"atomic", atomics,      ARRAY_SIZE(atomics),
                                        false,    declarations, setup};

/* Only the error code matters. */
static const struct form faults[] = {
    {"<ld.$U.u32 d, [at_$U+2]/st.$U.u32 [at_$U+2], a; mov.u32 d, a>", UNARY, "u32", SHARED_SPACES},
    {"ld.global.v4.u32 {d, r0, r1, e}, [g+8]; add.u32 d, d, r0; add.u32 e, e, r1", "u32 u32 = u32"},
    {"atom.global.add.u32 d, [g+2], a", UNARY, "u32"},
    {"cvt.u64.u32 w1, t; shl.b64 w1, w1, 2; ld.global.u32 d, [w1]", UNARY, "u32"},
    {"mad.wide.u32 w1, t, 0x4000, at_shared; ld.shared.u32 d, [w1]", UNARY, "u32"},
    {"setp.eq.u32 p, i, 700; @p trap; mov.u32 d, a", UNARY, "u32"},
    {"cvta.global.u64 w1, text; setp.eq.u32 p, i, 700;\n"
     "@p call __assertfail, (w1, w1, 1, w1, 1); mov.u32 d, a",
     UNARY, "u32", .name = "a failed assertion",
     .declarations =
         ".global .b8 text[2] = {120};\n.extern .func __assertfail(.param .b64 message, .param "
         ".b64 file, .param .b32 line, .param .b64 function, .param .b64 size);"},
};

const struct form_table fault_forms = {"fault", faults,       ARRAY_SIZE(faults),
                                       false,   declarations, setup};
