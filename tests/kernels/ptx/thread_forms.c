/* Forms in which threads meet or part: warps, barriers, branches and calls. */
#include "forms.h"

#define WORD .signature = "u32 = u32 u32"
#define TWO_WORDS .signature = "u32 u32 = u32 u32"
#define PTX_6_0 .header = ".version 6.0\n.target sm_52\n.address_size 64\n"
/* Leaves the mask of the thread's half-warp in r7. */
#define HALF_MASK "and.b32 r7, t, 16; shl.b32 r7, 0xffff, r7; "
/* A predicate that is true throughout some warps, false throughout some and mixed in the rest. */
#define MIXED_TEST "setp.le.u32 p, b, a; setp.ne.and.u32 p, a, 0, p; "
#define SHUFFLES "<.up/.down/.bfly/.idx>"

static const struct form warps[] = {
    {"shfl.sync" SHUFFLES ".b32 d|e, t, <a/b/1/16>, <0/31/0x181f/0x1800/0x100f/0x1c03>, -1",
     "u32 pred = count count"},
    {"shfl.sync" SHUFFLES ".b32 d|e, t, b, c, -1", "u32 pred = u32 count u32"},
    {"mov.b32 d, b; shfl.sync.bfly.b32 d, d, 5, 31, -1", WORD},
    {HALF_MASK "shfl.sync" SHUFFLES ".b32 d, b, 3, 0x101f, r7", WORD},
    {"shfl" SHUFFLES ".b32 d|e, t, a, <0/31>", "u32 pred = count count", PTX_6_0},
    {MIXED_TEST "vote.sync<.all/.any/.uni>.pred d, </!>p, -1", "pred = u32 u32"},
    {MIXED_TEST HALF_MASK "vote.sync<.all/.any/.uni>.pred d, p, r7", "pred = u32 u32"},
    {MIXED_TEST HALF_MASK "vote.sync.ballot.b32 d, </!>p, <-1/r7>", WORD},
    {MIXED_TEST "vote<.all/.any/.uni>.pred d, p", "pred = u32 u32", PTX_6_0},
    {MIXED_TEST "vote.ballot.b32 d, p", WORD, PTX_6_0},
    {HALF_MASK "and.$T b, b, a; match.any.sync.$T d, b, <-1/r7>", "u32 = $T $T", "b32 b64"},
    {HALF_MASK "and.$T b, b, a; match.all.sync.$T d|e, b, <-1/r7>", "u32 pred = $T $T", "b32 b64"},
    {HALF_MASK "xor.b32 b, b, a; redux.sync<.add/.min/.max>.$T d, b, <-1/r7>", BINARY, "u32 s32"},
    {HALF_MASK "or.b32 b, b, a; redux.sync<.and/.or/.xor>.b32 d, b, <-1/r7>", WORD},
    {HALF_MASK "elect.sync d|e, <-1/r7>", "u32 pred = u32"},
    {"activemask.b32 d", WORD},
    {"activemask.b32 d; vote.sync.ballot.b32 e, 1, d", TWO_WORDS, .name = "a partial last warp",
     .block = {48}},
    {"mov.u32 d, <%laneid/%lanemask_eq/%lanemask_lt/%lanemask_le/%lanemask_gt/%lanemask_ge>", WORD},
    {"mov.u32 d, <%tid/%ntid/%ctaid><.x/.y/.z>", WORD, .block = {8, 4, 2}},
    {"mov.u32 d, <%nctaid.x/%nctaid.y/%nctaid.z/%tid.w/%nwarpid>", WORD},
    {"mov.u32 d, %laneid; mov.u32 e, %tid.y", TWO_WORDS, .name = "lanes of an odd block",
     .block = {7, 5, 3}},
    {"mov.$T d, $U; mov.$T e, $U; sub.$T e, e, d; shr.$T d, e, 30; mov.$T e, 0", "$T $T = u32",
     "u32", "%clock", .name = "time goes forward"},
    {"mov.$T d, $U; mov.$T e, $U; sub.$T e, e, d; shr.$T d, e, 40; mov.$T e, 0", "$T $T = u32",
     "u64", "%clock64 %globaltimer", .name = "time goes forward"},
    {"mov.u32 r0, %$U; mov.u32 r1, %n$U; setp.lt.u32 d, r0, r1", "pred = u32", NULL, "warpid smid"},
    {MIXED_TEST "vote.sync.ballot.b32 r7, p, -1; mov.u32 d, 0; @!p bra DONE;\n"
                "redux.sync.add.u32 d, t, r7; DONE: add.u32 d, d, 1",
     WORD, .name = "a reduction inside a branch"},
    {"and.b32 r0, t, 1; setp.eq.u32 p, r0, 0; @p bra EVEN;\n"
     "add.u32 r1, b, 5; shfl.sync.bfly.b32 d, r1, 1, 31, -1; bra DONE;\n"
     "EVEN: shfl.sync.bfly.b32 d, t, 1, 31, -1; DONE: add.u32 d, d, 1",
     WORD, .name = "shuffles that meet from two branches"},
    {"and.b32 r0, t, 31; setp.gt.u32 p, r0, 20; @p exit; vote.sync.ballot.b32 d, 1, -1", WORD,
     .name = "a vote after some threads exit"},
};

const struct form_table warp_forms = {"warp", warps, ARRAY_SIZE(warps)};

#define PUBLISH "st.shared.u32 [w1], b; "
#define READ_MIRROR(last) \
    "; xor.b32 r0, t, " #last "; mad.wide.u32 w2, r0, 4, w0; ld.shared.u32 d, [w2]"
#define TREE_SUM(half)                                                                      \
    PUBLISH "mov.u32 r1, " #half "; STEP: bar.sync 0; setp.ge.u32 p, t, r1; @p bra NEXT;\n" \
            "mad.wide.u32 w2, r1, 4, w1; ld.shared.u32 r2, [w2]; ld.shared.u32 r3, [w1];\n" \
            "add.u32 r2, r2, r3; st.shared.u32 [w1], r2;\n"                                 \
            "NEXT: shr.u32 r1, r1, 1; setp.ne.u32 p, r1, 0; @p bra STEP; bar.sync 0;\n"     \
            "ld.shared.u32 d, [cells]"

static const struct form barriers[] = {
    {PUBLISH "<bar.sync 0/bar.sync 15/bar.cta.sync 1/barrier.sync 2/barrier.sync.aligned 0/"
             "bar.sync 3, 256/mov.u32 r0, 4; mov.u32 r1, 256; bar.sync r0, r1>" READ_MIRROR(255),
     WORD},
    {PUBLISH "bar.warp.sync -1" READ_MIRROR(31), WORD},
    {MIXED_TEST "<bar/barrier>.red.popc.u32 d, 0, </!>p", WORD},
    {MIXED_TEST "bar.red.popc.u32 d, 1, 1024, p", WORD, .block = {1024}},
    {"setp.lt.u32 p, i, 300; <bar/barrier>.red<.and/.or>.pred d, 0, </!>p", "pred = u32 u32"},
    {PUBLISH "bar.sync 0" READ_MIRROR(1023), WORD, .name = "1024 threads", .block = {1024}},
    {PUBLISH "bar.sync 0" READ_MIRROR(511), WORD, .name = "three dimensions", .block = {8, 16, 4}},
    {TREE_SUM(128), WORD, .name = "tree sum of 256"},
    {TREE_SUM(512), WORD, .name = "tree sum of 1024", .block = {1024}},
    {PUBLISH "shr.u32 r1, t, 6; add.u32 r1, r1, 1; bar.sync r1, 64" READ_MIRROR(63), WORD,
     .name = "a barrier for each two warps"},
    {"setp.lt.u32 p, t, 128; @p bra TAKE;\n" PUBLISH "bar.arrive 1, 256; mov.u32 d, 0; bra DONE;\n"
     "TAKE: bar.sync 1, 256" READ_MIRROR(255) "; DONE: add.u32 d, d, 1",
     WORD, .name = "producers arrive and consumers wait"},
    {"setp.ge.u32 p, t, 64; @p exit;\n" PUBLISH "bar.sync 0" READ_MIRROR(63), WORD,
     .name = "whole warps exit first", .block = {512}},
    {"and.b32 r0, t, 4; setp.ne.u32 p, r0, 0; @p exit;\n" PUBLISH "bar.sync 0" READ_MIRROR(251),
     WORD, .name = "parts of warps exit first"},
    {"and.b32 r0, t, 1; setp.eq.u32 p, r0, 0; @p bra EVEN;\n"
     "st.shared.u32 [w1], t; barrier.sync 0; bra DONE;\n"
     "EVEN: " PUBLISH "barrier.sync 0; DONE: mov.u32 r0, 0" READ_MIRROR(255),
     WORD, .name = "one barrier from two branches"},
    {PUBLISH "call meet, ()" READ_MIRROR(255), WORD, .name = "inside a function",
     .declarations = ".func meet() { bar.sync 0; ret; }"},
};

const struct form_table barrier_forms = {"barrier", barriers, ARRAY_SIZE(barriers),
                                         .declarations = ".shared .align 4 .b32 cells[1024];",
                                         .setup = "mov.u64 w0, cells; mad.wide.u32 w1, t, 4, w0;"};

static const struct form branches[] = {
    {"setp.lt.u32 p, a, b; @p bra LESS; sub.u32 d, a, b; bra.uni DONE;\n"
     "LESS: xor.b32 d, a, b; DONE: add.u32 d, d, 1",
     WORD, .name = "if and else"},
    {"and.b32 r0, b, 1023; mov.u32 d, 0;\n"
     "STEP: setp.le.u32 p, r0, 1; @p bra DONE; add.u32 d, d, 1; and.b32 r1, r0, 1;\n"
     "setp.eq.u32 q, r1, 0; @q bra HALVE; mad.lo.u32 r0, r0, 3, 1; bra STEP;\n"
     "HALVE: shr.u32 r0, r0, 1; bra STEP; DONE: add.u32 d, d, 1",
     WORD, .name = "a loop of uneven length"},
    {"mov.u32 r0, 0; and.b32 r1, b, 15;\n"
     "STEP: add.u32 r0, r0, 1; mul.lo.u32 r2, r0, r0; setp.le.u32 p, r0, r1; @p bra STEP;\n"
     "mov.u32 d, r0; mov.u32 e, r2",
     TWO_WORDS, .name = "a counter that threads leave at different values"},
    {"mov.u32 r0, 3; setp.lt.u32 p, a, b; @p bra DONE; mov.u32 r0, 4; DONE: mul.lo.u32 d, r0, 5",
     WORD, .name = "a constant that depends on the path"},
    {"mov.u32 d, 0; and.b32 r0, a, 7;\n"
     "OUTER: and.b32 r1, b, 7;\n"
     "INNER: mad.lo.u32 d, d, 3, r1; setp.eq.u32 p, r0, r1; @p bra BREAK;\n"
     "setp.gt.u32 p, d, 50000; @p bra DONE; sub.s32 r1, r1, 1; setp.ge.s32 p, r1, 0; @p bra "
     "INNER;\n"
     "BREAK: sub.s32 r0, r0, 1; setp.ge.s32 p, r0, 0; @p bra OUTER; DONE: add.u32 d, d, 1",
     WORD, .name = "nested loops with breaks"},
    {"mov.u32 d, 1; and.b32 r0, b, 7; setp.lt.u32 p, a, b; @p bra SECOND;\n"
     "FIRST: mul.lo.u32 d, d, 3; SECOND: add.u32 d, d, 7; sub.s32 r0, r0, 1;\n"
     "setp.ge.s32 p, r0, 0; @p bra FIRST",
     WORD, .name = "a loop with two entries"},
    {"mov.u32 d, a; mov.u32 e, b; and.b32 r1, b, 3;\n"
     "SWAP: mov.u32 r0, d; mov.u32 d, e; mov.u32 e, r0; sub.s32 r1, r1, 1;\n"
     "setp.ge.s32 p, r1, 0; @p bra SWAP",
     TWO_WORDS, .name = "copies that swap"},
    {"rem.u32 r0, b, 3; cases: .branchtargets ZERO, ONE, TWO; brx.idx r0, cases;\n"
     "ZERO: mov.u32 d, a; bra DONE; ONE: not.b32 d, a; bra DONE; TWO: mov.u32 d, 2;\n"
     "DONE: add.u32 d, d, 1",
     WORD, .name = "a jump table"},
    {"setp.lt.u32 p, a, b; @p $U; mov.u32 d, 9", WORD, .others = "exit ret",
     .name = "an early end"},
    {"{ .reg .b32 v; add.u32 v, a, 1; { .reg .b32 v; mov.u32 v, b; mov.u32 e, v; } mov.u32 d, v; "
     "}\n"
     ".pragma \"nounroll\"",
     TWO_WORDS, .name = "nested scopes"},
};

const struct form_table control_forms = {"control", branches, ARRAY_SIZE(branches)};

#define CALL_WITH_B(callee, prototype)                                 \
    "{ .param .b32 x; .param .b32 y; st.param.b32 [x], b;\n"           \
    "call (y), " callee ", (x)" prototype "; ld.param.b32 d, [y]; }\n" \
    "add.u32 d, d, 1"
#define FUNCTION(name, code)                                                           \
    ".func (.param .b32 result) " name "(.param .b32 argument) {\n"                    \
    ".reg .b32 n, u, v; .reg .b64 w; .reg .pred p; ld.param.b32 n, [argument];\n" code \
    "; DONE: st.param.b32 [result], n; ret; }\n"
#define CALL_INNER(callee, from, to)                                \
    "{ .param .b32 x; .param .b32 y; st.param.b32 [x], " from ";\n" \
    "call (y), " callee ", (x); ld.param.b32 " to ", [y]; }\n"
#define TWO_FUNCTIONS FUNCTION("triple", "mul.lo.u32 n, n, 3") FUNCTION("invert", "not.b32 n, n")

#define HEAP \
    ".extern .func (.param .b64 r) malloc(.param .b64 n);\n.extern .func free(.param .b64 p);"

static const struct form calls[] = {
    {CALL_WITH_B("triple", ""), WORD, .name = "parameters", .declarations = TWO_FUNCTIONS},
    {"call.uni (d, e), both, (a, b)", TWO_WORDS, .name = "register parameters",
     .header = ".version 1.4\n.target sm_13\n",
     .declarations = ".func (.reg .b32 sum, .reg .b32 rest) both(.reg .b32 x, .reg .b32 y)\n"
                     "{ add.u32 sum, x, y; sub.u32 rest, x, y; ret; }"},
    {"mov.u32 d, 0; setp.lt.u32 p, a, b; @p call (d), twice, (b)", WORD, .name = "a guarded call",
     .declarations = ".func (.reg .b32 y) twice(.reg .b32 x) { add.u32 y, x, x; ret; }"},
    {"{ .param .align 8 .b8 x[16]; .param .align 8 .b8 y[16]; st.param.b64 [x], a;\n"
     "st.param.v2.b16 [x+8], {b, b}; st.param.b8 [x+12], b; call (y), reorder, (x);\n"
     "ld.param.v2.b32 {r0, r1}, [y]; ld.param.b64 e, [y+8]; } mov.b64 d, {r0, r1}",
     "u64 u64 = u64 u16", .name = "structures by value",
     .declarations = ".func (.param .align 8 .b8 y[16]) reorder(.param .align 8 .b8 x[16]) {\n"
                     ".reg .b32 u, v; .reg .b64 w; ld.param.b64 w, [x]; ld.param.b32 u, [x+8];\n"
                     "ld.param.s8 v, [x+12]; st.param.v2.b32 [y], {v, u}; st.param.b64 [y+8], w;\n"
                     "ret; }"},
    {"and.b32 b, b, 7;" CALL_WITH_B("fibonacci", ""), WORD, .name = "recursion",
     .declarations =
         FUNCTION("fibonacci", "setp.lt.u32 p, n, 2; @p bra DONE; sub.u32 n, n, 1;\n" CALL_INNER(
                                   "fibonacci", "n",
                                   "u") "sub.u32 n, n, 1;\n" CALL_INNER("fibonacci", "n",
                                                                        "v") "add.u32 n, u, v")},
    {"and.b32 b, b, 7;" CALL_WITH_B("ping", ""), WORD, .name = "mutual recursion with local memory",
     .declarations = ".func (.param .b32 result) pong(.param .b32 argument);\n" FUNCTION(
         "ping", ".local .align 4 .b32 kept[2]; setp.eq.u32 p, n, 0; @p bra DONE;\n"
                 "and.b32 u, n, 1; mov.u64 w, kept; mad.wide.u32 w, u, 4, w; st.local.u32 [w], "
                 "n;\n" CALL_INNER("pong", "n", "u") "ld.local.u32 v, [w]; mad.lo.u32 n, u, 10, v")
         FUNCTION("pong", "sub.u32 n, n, 1;\n" CALL_INNER("ping", "n", "u") "xor.b32 n, u, 1")},
    {"setp.lt.u32 p, a, b; mov.u64 w0, triple; mov.u64 w1, invert; selp.b64 w0, w0, w1, p;\n"
     "shape: .callprototype (.param .b32 _) _ (.param .b32 _);\n" CALL_WITH_B("w0", ", shape"),
     WORD, .name = "a function pointer", .declarations = TWO_FUNCTIONS},
    {"and.b32 r0, b, 1; mov.u64 w0, table; mad.wide.u32 w0, r0, 8, w0; ld.global.u64 w0, [w0];\n"
     "callees: .calltargets triple, invert;\n" CALL_WITH_B("w0", ", callees"),
     WORD, .name = "a table of functions",
     .declarations = TWO_FUNCTIONS ".global .u64 table[2] = {triple, invert};"},
    {".local .align 4 .b32 cell; st.local.u32 [cell], b; cvta.local.u64 w0, cell;\n"
     "call increase, (w0); ld.local.u32 d, [cell]",
     WORD, .name = "a pointer into the caller's frame",
     .declarations = ".func increase(.reg .b64 at)\n"
                     "{ .reg .b32 n; ld.u32 n, [at]; add.u32 n, n, 1; st.u32 [at], n; ret; }"},
    {CALL_WITH_B("leave", ""), WORD, .name = "an exit inside a function",
     .declarations = FUNCTION("leave", "setp.lt.s32 p, n, 0; @p exit")},
    {CALL_WITH_B("pick", ""), WORD, .name = "the address of a parameter",
     .declarations = FUNCTION(
         "pick",
         "mov.u64 w, argument; and.b32 u, n, 3; mad.wide.u32 w, u, 1, w; ld.local.u8 n, [w]")},
    {"call (d), difference, (b, 77)", WORD, .name = "a constant argument",
     .declarations =
         ".func (.reg .b32 z) difference(.reg .b32 x, .reg .b32 y) { sub.u32 z, x, y; ret; }"},
    {"cvta.global.u64 w0, nothing; { .param .b64 x; .param .b64 y; .param .b32 z; st.param.b64 "
     "[x], w0;\n"
     "st.param.b64 [y], 0; call (z), vprintf, (x, y); ld.param.b32 d, [z]; } add.u32 d, d, 1",
     WORD, .name = "printing nothing",
     .declarations = ".global .b8 nothing[1];\n.extern .func (.param .b32 z) vprintf(.param .b64 "
                     "x, .param .b64 y);"},
    {"and.b32 r0, a, 63; mul.wide.u32 w1, r0, 4; add.u64 w2, w1, 4; call (w0), malloc, (w2);\n"
     "call (w3), malloc, (16); add.u64 w1, w0, w1; st.u32 [w1], b; st.u32 [w3+12], a;\n"
     "ld.volatile.u32 d, [w1]; call free, (w0); ld.volatile.u32 e, [w3+12]; call free, (w3)",
     TWO_WORDS, .name = "two blocks from malloc", .declarations = HEAP},
    {"call (w0), malloc, ($U); setp.eq.u64 p, w0, 0; selp.u32 d, 1, 0, p; cvt.u32.u64 e, w0;\n"
     "and.b32 e, e, 15; call free, (w0)",
     TWO_WORDS, .others = "0 1 100 1099511627776", .name = "whether malloc gives aligned memory",
     .declarations = HEAP},
    {"stacksave.u64 w1; alloca.u64 w0, 16, 8; st.local.u32 [w0+4], b; ld.local.u32 d, [w0+4];\n"
     "stackrestore.u64 w1",
     WORD, .name = "a dynamic frame"},
};

const struct form_table call_forms = {"call", calls, ARRAY_SIZE(calls)};
