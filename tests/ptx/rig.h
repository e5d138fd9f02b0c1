/* Runs PTX on a machine with two buffers, `in` and `out`. */
#pragma once

#include "ptx/ptx.h"

#define PTX_HEADER ".version 7.8\n.target sm_80\n.address_size 64\n"

/*
 * The start of kernel `k`, on line 4. It leaves the buffers in %in and %out, the thread's number
 * along x in %i, and the address of that word of `out` in %mine.
 */
#define KERNEL_START                                                                        \
    ".entry k(.param .u64 in, .param .u64 out) { .reg .b64 %in, %out, %mine, %d<8>; "       \
    ".reg .b32 %i, %t, %r<16>; .reg .b16 %h<4>; .reg .pred %p<4>; ld.param.u64 %in, [in]; " \
    "ld.param.u64 %out, [out]; mov.u32 %t, %tid.x; mov.u32 %r0, %ctaid.x; "                 \
    "mov.u32 %r1, %ntid.x; mad.lo.u32 %i, %r0, %r1, %t; mad.wide.u32 %mine, %i, 4, %out; "
#define KERNEL(body) PTX_HEADER KERNEL_START body "}"
#define KERNEL_AFTER(declarations, body) PTX_HEADER declarations KERNEL_START body "}"

enum { RIG_WORDS = 1 << 15, RIG_BYTES = RIG_WORDS * 4 };
/* Low enough for 32-bit modules. */
enum { RIG_IN = 0x10000000, RIG_OUT = 0x20000000, RIG_SYMBOLS = 0x30000000, RIG_HEAP = 0x40000000 };

struct rig {
    struct ptx_launch launch;
    struct ptx_machine machine;
    uint32_t in[RIG_WORDS], out[RIG_WORDS], symbols[RIG_WORDS], heap[RIG_WORDS];
    uint64_t in_size, out_size; /* as the kernel sees them */
    bool in_is_read_only;
    struct texture_watch watch;
    struct texture surface;

    enum status fault_status; /* the answer to a fault, or STATUS_OK to skip the access */
    _Atomic unsigned fault_count;
    struct ptx_fault fault; /* the first */
    char printed[1 << 16], errors[1 << 12];
};

/* The one rig, emptied and set for a one-dimensional launch on one worker. */
struct rig *rig_reset(uint32_t blocks, uint32_t threads);

enum status rig_load(struct rig *rig, const char *text, struct ptx_module **module,
                     struct ptx_kernel **kernel);
/* Loads the text and runs `k` once. `out` starts as zeros. */
enum status rig_run_once(struct rig *rig, const char *text);
/*
 * The same on every variant of the executor, with one worker and with three. Gives STATUS_UNKNOWN
 * unless all of them agree on the status, the reason, `out` and what is printed.
 */
enum status rig_run(struct rig *rig, const char *text);
