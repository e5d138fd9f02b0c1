/* Grids, calls, barriers, warps and failures. */
#include "expect.h"

Test(grid, every_thread_runs_once_and_knows_its_place)
{
    static const uint32_t shapes[][6] = {
        {1, 1, 1, 1, 1, 1},   {1, 1, 1, 1024, 1, 1}, {7, 1, 1, 100, 1, 1}, {3, 5, 2, 7, 3, 2},
        {40, 3, 1, 8, 8, 1},  {9, 2, 1, 1, 1024, 1}, {1, 1, 50, 2, 2, 64}, {1, 700, 1, 1, 1, 1},
        {2, 3, 1, 32, 32, 1}, {300, 2, 2, 1, 1, 3},
    };
#define NUMBERED                                                                                   \
    "mov.u32 %r0, %ctaid.z; mad.lo.u32 %r0, %r0, %nctaid.y, %ctaid.y; mad.lo.u32 %r0, %r0, "       \
    "%nctaid.x, %ctaid.x;"                                                                         \
    "mad.lo.u32 %r0, %r0, %ntid.z, %tid.z; mad.lo.u32 %r0, %r0, %ntid.y, %tid.y; mad.lo.u32 %r0, " \
    "%r0, %ntid.x, %tid.x;"
#define POSITIONED                                                                             \
    "mad.lo.u32 %r0, %ctaid.z, %ntid.z, %tid.z; mad.lo.u32 %r1, %ntid.y, %ctaid.y, %tid.y; "   \
    "mul.lo.u32 %r2, %ntid.y, %nctaid.y;"                                                      \
    "mad.lo.u32 %r0, %r0, %r2, %r1; mul.lo.u32 %r2, %ntid.x, %nctaid.x; mad.lo.u32 %r0, %r0, " \
    "%r2, %i;"
#define COUNTED "mad.wide.u32 %d0, %r0, 4, %out; red.global.add.u32 [%d0], 1;"
    /* A barrier keeps the threads of a block together; without one they are regrouped. */
    static const char *const kernels[] = {
        KERNEL(NUMBERED COUNTED), KERNEL(NUMBERED "bar.sync 0;" COUNTED),
        KERNEL(POSITIONED COUNTED), KERNEL(POSITIONED "bar.sync 0;" COUNTED)};

    for (size_t row = 0; row < ARRAY_SIZE(shapes) * ARRAY_SIZE(kernels); row++) {
        const uint32_t *shape = shapes[row / ARRAY_SIZE(kernels)];
        const uint32_t threads = shape[0] * shape[1] * shape[2] * shape[3] * shape[4] * shape[5];
        struct rig *rig = rig_reset(1, 1);

        memcpy(rig->launch.grid, shape, sizeof rig->launch.grid);
        memcpy(rig->launch.block, shape + 3, sizeof rig->launch.block);
        MUST_RUN(rig, kernels[row % ARRAY_SIZE(kernels)]);
        EXPECT_WORDS(rig, RIG_WORDS, i < threads);
    }
}

Test(grid, refuses_impossible_shapes)
{
    expect_failure(rig_run(rig_reset(1, 1025), KERNEL("")), STATUS_INVALID_VALUE,
                   "1025x1x1 threads");
    expect_failure(rig_run(rig_reset(0, 1), KERNEL("")), STATUS_INVALID_VALUE, "0x1x1 blocks");
}

Test(failures, a_failure_names_the_first_thread_and_its_source_line)
{
    expect_failure(
        rig_run(rig_reset(5000, 64),
                KERNEL("setp.ge.u32 %p0, %i, 200005;\n.loc 2 41 3\n@%p0 trap;") "\n.file 2 \"src\" "
                                                                                "\"a.cu\""),
        STATUS_LAUNCH_FAILED,
        "kernel k, block (3125,0,0), thread (5,0,0), src/a.cu:41: the thread ran a trap");
}

Test(failures, a_failure_in_a_toolkit_header_is_placed_at_the_call)
{
    expect_failure(
        rig_run(rig_reset(1, 1),
                KERNEL("\n.loc 1 5 1\n.loc 2 90 3, function_name name, inlined_at 1 7 2\n.loc 1 0 "
                       "0\ntrap;") "\n.file 1 \"a.cu\"\n.file 2 "
                                   "\"/usr/local/cuda/include/sm_30_intrinsics.hpp\""),
        STATUS_LAUNCH_FAILED, "a.cu:7:");
}

#define TRIANGLE                                                                                 \
    ".func (.param .b32 r) sum(.param .b32 n) { .local .u32 kept; .reg .b32 a, b; .reg .pred p;" \
    "ld.param.b32 a, [n]; st.local.u32 [kept], a; setp.eq.u32 p, a, 0; @p bra done; sub.u32 b, " \
    "a, 1;"                                                                                      \
    "{ .param .b32 x; .param .b32 y; st.param.b32 [x], b; call (y), sum, (x); ld.param.b32 b, "  \
    "[y]; }"                                                                                     \
    "ld.local.u32 a, [kept]; add.u32 a, a, b; done: st.param.b32 [r], a; }"

Test(calls, recursion_goes_as_deep_as_the_stack_allows)
{
    static const char kernel[] =
        KERNEL_AFTER(TRIANGLE, "call (%r0), sum, (%i); st.global.u32 [%mine], %r0;");
    struct rig *rig = rig_reset(2, 150);

    expect_failure(rig_run(rig, kernel), STATUS_STACK_OVERFLOW, "limit of 1024 bytes");
    rig->launch.stack_bytes = 8192;
    MUST_RUN(rig, kernel);
    EXPECT_WORDS(rig, 300, i * (i + 1) / 2);
}

#define TABLE                                                         \
    ".func (.reg .b32 r) twice(.reg .b32 a) { add.u32 r, a, a; }"     \
    ".func (.reg .b32 r) square(.reg .b32 a) { mul.lo.u32 r, a, a; }" \
    ".global .u64 table[3] = {twice, square, 4096};"
#define CALL_ENTRY(count)                                                                 \
    "rem.u32 %r0, %i, " #count                                                            \
    "; mov.u64 %d0, table; mad.wide.u32 %d0, %r0, 8, %d0; ld.global.u64 %d1, [%d0];"      \
    "shape: .callprototype (.reg .b32 _) _ (.reg .b32 _); call (%r1), %d1, (%i), shape; " \
    "st.global.u32 [%mine], %r1;"

Test(calls, each_thread_follows_its_own_function_pointer)
{
    struct rig *rig = rig_reset(2, 100);

    MUST_RUN(rig, KERNEL_AFTER(TABLE, CALL_ENTRY(2)));
    EXPECT_WORDS(rig, 200, i % 2 ? i * i : 2 * i);
    expect_failure(rig_run(rig, KERNEL_AFTER(TABLE, CALL_ENTRY(3))), STATUS_ILLEGAL_INSTRUCTION,
                   "thread (2,0,0), PTX line 4: call to 0x1000");
}

Test(calls, a_structure_may_be_passed_by_value_and_indexed)
{
    struct rig *rig = rig_reset(1, 64);

    MUST_RUN(
        rig,
        KERNEL_AFTER(
            ".func (.param .align 2 .b8 r[4]) pick(.param .align 8 .b8 s[16], .param .b32 n) { "
            ".reg .b64 p, q; .reg .b32 a; .reg .b16 h;"
            "mov.u64 p, s; ld.param.u32 a, [n]; mad.wide.u32 q, a, 2, p; ld.param.u16 h, [q]; "
            "st.param.b16 [r+2], h; st.param.b16 [r], 1; }",
            ".param .align 8 .b8 s[16]; .param .align 2 .b8 r[4]; st.param.b64 [s], "
            "0x0003000200010000;"
            "st.param.v4.b16 [s+8], {4, 5, 6, 7}; and.b32 %r0, %i, 7; call (r), pick, (s, %r0);"
            "ld.param.b32 %r1, [r]; st.global.u32 [%mine], %r1;"));
    EXPECT_WORDS(rig, 64, (i & 7) << 16 | 1);
}

Test(calls, an_indexed_branch_picks_its_label)
{
    struct rig *rig = rig_reset(1, 64);

    MUST_RUN(
        rig,
        KERNEL(
            "list: .branchtargets a, b, c; rem.u32 %r0, %i, 3; mov.u32 %r1, 0; brx.idx %r0, list;"
            "a: add.u32 %r1, %r1, 1; b: add.u32 %r1, %r1, 1; c: st.global.u32 [%mine], %r1;"));
    EXPECT_WORDS(rig, 64, 2 - i % 3);
}

Test(barriers, order_the_batches_of_a_large_block_and_ignore_exited_threads)
{
    struct rig *rig = rig_reset(3, 1024);

    rig->launch.dynamic_shared_bytes = 4000;
    MUST_RUN(rig, KERNEL_AFTER(".extern .shared .u32 s[];",
                               "setp.ge.u32 %p0, %t, 1000; @%p0 exit; mov.u32 %r0, s; mad.lo.u32 "
                               "%r1, %t, 4, %r0; st.shared.u32 [%r1], %i;"
                               "bar.sync 0; sub.u32 %r1, 999, %t; mad.lo.u32 %r1, %r1, 4, %r0; "
                               "ld.shared.u32 %r2, [%r1];"
                               "setp.lt.u32 %p1, %t, 300; bar.red.popc.u32 %r3, 1, %p1; add.u32 "
                               "%r2, %r2, %r3; st.global.u32 [%mine], %r2;"));
    EXPECT_WORDS(rig, 3072, i % 1024 < 1000 ? i / 1024 * 1024 + 999 - i % 1024 + 300 : 0);
}

Test(barriers, a_producer_warp_hands_over_to_a_consumer)
{
    struct rig *rig = rig_reset(1, 96);

    MUST_RUN(rig, KERNEL(".shared .u32 s; setp.lt.u32 %p0, %t, 32; setp.ge.u32 %p1, %t, 64; @%p1 "
                         "bra produce; @!%p0 exit;"
                         "bar.sync 3, 64; ld.shared.u32 %r0, [s]; st.global.u32 [%mine], %r0; exit;"
                         "produce: st.shared.u32 [s], 42; bar.arrive 3, 64;"));
    EXPECT_WORDS(rig, 96, i < 32 ? 42 : 0);
}

Test(barriers, a_deadlock_is_reported)
{
    expect_failure(rig_run(rig_reset(2, 64), KERNEL("shr.u32 %r0, %t, 5;\nbar.sync %r0;")),
                   STATUS_LAUNCH_FAILED,
                   "PTX line 5: deadlock: 32 of the 64 threads that barrier 0 expects");
    expect_failure(rig_run(rig_reset(1, 64), KERNEL("bar.sync 0, 128;")), STATUS_LAUNCH_FAILED,
                   "64 of the 128");
    expect_failure(rig_run(rig_reset(1, 1), KERNEL("bar.sync 16;")), STATUS_ILLEGAL_INSTRUCTION,
                   "barrier 16 does not exist");
}

Test(progress, every_thread_gets_a_spin_lock)
{
    struct rig *rig = rig_reset(3, 300);

    MUST_RUN(rig,
             KERNEL("L: atom.acquire.gpu.global.cas.b32 %r0, [%out], 0, 1; setp.ne.u32 %p0, %r0, "
                    "0; @%p0 bra L;"
                    "ld.global.u32 %r1, [%out+4]; add.u32 %r1, %r1, 1; st.global.u32 [%out+4], %r1;"
                    "atom.release.gpu.global.exch.b32 _, [%out], 0; bar.warp.sync -1;"));
    cr_expect_eq(rig->out[1], 900);
}

Test(progress, the_first_thread_may_wait_for_the_last)
{
    struct rig *rig = rig_reset(1, 600);

    MUST_RUN(rig, KERNEL(".shared .u32 turn; st.shared.u32 [turn], 0; bar.sync 0;"
                         "sub.u32 %r1, 599, %t; L: ld.volatile.shared.u32 %r0, "
                         "[turn]; setp.ne.u32 %p0, %r0, %r1;"
                         "@%p0 bra L; add.u32 %r0, %r0, 1; st.volatile.shared.u32 [turn], %r0; "
                         "st.global.u32 [%mine], %r0;"));
    EXPECT_WORDS(rig, 600, 600 - i);
}

/* The old way to count without atomics: whoever reads back its own tag has won this turn. */
Test(progress, a_warp_keeps_in_step_over_volatile_shared_memory)
{
    struct rig *rig = rig_reset(1, 32);

    MUST_RUN(rig, KERNEL(".shared .u32 bins[3]; rem.u32 %r0, %t, 3; mov.u32 %r1, bins; mad.lo.u32 "
                         "%r1, %r0, 4, %r1; shl.b32 %r2, %t, 27;"
                         "st.shared.u32 [%r1], 0;"
                         "L: ld.volatile.shared.u32 %r3, [%r1]; and.b32 %r3, %r3, 0xffff; add.u32 "
                         "%r3, %r3, 1; or.b32 %r3, %r3, %r2;"
                         "st.volatile.shared.u32 [%r1], %r3; ld.volatile.shared.u32 %r4, [%r1]; "
                         "setp.ne.u32 %p0, %r3, %r4; @%p0 bra L;"
                         "ld.volatile.shared.u32 %r3, [%r1]; and.b32 %r3, %r3, 0xffff; "
                         "st.global.u32 [%mine], %r3;"));
    EXPECT_WORDS(rig, 32, i % 3 == 2 ? 10 : 11);
}

Test(warps, threads_meet_again_wherever_the_join_is_written)
{
    struct rig *rig = rig_reset(1, 64);

    MUST_RUN(rig, KERNEL("and.b32 %r0, %t, 3; loop: setp.eq.u32 %p0, %r0, 0; @!%p0 bra cold;"
                         "activemask.b32 %r1; st.global.u32 [%mine], %r1; exit; cold: sub.u32 %r0, "
                         "%r0, 1; bra loop;"));
    EXPECT_WORDS(rig, 64, UINT32_MAX);
}

Test(warps, a_shuffle_reaches_members_at_another_instruction)
{
    struct rig *rig = rig_reset(1, 80);

    MUST_RUN(
        rig,
        KERNEL("and.b32 %r0, %t, 1; setp.eq.u32 %p0, %r0, 0; @%p0 bra even; add.u32 %r1, %t, 1000;"
               "shfl.sync.bfly.b32 %r2, %r1, 1, 31, -1; shfl.sync.bfly.b32 %r3, %r2, 1, 31, -1; "
               "bra done;"
               "even: shfl.sync.bfly.b32 %r2, %t, 1, 31, -1; add.u32 %r2, %r2, 5; "
               "shfl.sync.bfly.b32 %r3, %r2, 1, 31, -1;"
               "done: st.global.u32 [%mine], %r3;"));
    EXPECT_WORDS(rig, 80, i % 2 ? i + 1005 : i);
}

Test(failures, a_breakpoint_ends_the_launch_as_a_trap_does)
{
    expect_failure(rig_run(rig_reset(1, 1), KERNEL("brkpt;")), STATUS_LAUNCH_FAILED, "ran a trap");
}
