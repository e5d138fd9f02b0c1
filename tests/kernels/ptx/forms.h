/* Tables of PTX fragments. Each fragment is wrapped in a kernel and run on edge and random values.
 */
#pragma once

#include "launch.h"

/*
 * `code` reads a, b, c and k, and writes d and e; `signature` gives their types, outputs first, as
 * in "u32 pred = u32 u32". It may also use:
 *   i, t             the thread's number in the grid and in its block
 *   g                the address of 32 zeroed bytes of global memory for each thread
 *   h0-h3, r0-r7, w0-w3, p, q    16-, 32- and 64-bit registers, and predicates
 *
 * A row stands for many forms. <x/y/z> is each of the choices in turn, $T is each word of `types`
 * and $U each word of `others`. $W is $T at twice the width, $S its size in bytes and $B the width
 * of its register.
 */
struct form {
    const char *code, *signature, *types, *others;
    const char *name;         /* in place of the code, which then has no choices */
    const char *declarations; /* outside the kernel */
    const char *header;
    unsigned block[3];
    double ulps, absolute; /* for approximate instructions */
    bool as_digest;        /* even the results of edge values are stored only as a hash */
};

struct form_table {
    const char *name;
    const struct form *forms;
    size_t count;
    /* Threads ignore each other, so any arrangement of them must give the same results. */
    bool threads_independent;
    const char *declarations, *setup;
};

void form_table_run(const struct form_table *table);
void programs_run(void);

extern const struct form_table integer_forms, bit_forms, float_forms, half_forms, compare_forms,
    convert_forms, legacy_forms, memory_forms, atomic_forms, warp_forms, barrier_forms,
    control_forms, call_forms, fault_forms;

#define UNSIGNED "u16 u32 u64"
#define SIGNED "s16 s32 s64"
#define INTEGERS UNSIGNED " " SIGNED
#define BITS "b16 b32 b64"
#define UNARY "$T = $T"
#define BINARY "$T = $T $T"
#define TERNARY "$T = $T $T $T"
#define ROUNDED "<.rn/.rz/.rm/.rp>"
