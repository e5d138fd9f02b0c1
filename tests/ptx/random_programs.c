/*
 * Random programs with tangled control flow, checked against a one-thread model. They find faults
 * in block order, optimisation, register sharing and divergence, which examples written by hand
 * miss.
 */
#include "expect.h"

#include <stdio.h>

enum { REGISTERS = 8, STEPS = 48, FUEL = 12, THREADS = 300, SLOTS = 4 };

enum kind {
    MOVE,
    CONSTANT,
    ADD,
    XOR,
    MULTIPLY,
    MASK,
    SHIFT,
    HALF_SUM,
    SELECT,
    WIDE,
    STORE,
    LOAD,
    CALL,
    GUARDED,
    FORWARD,
    EITHER,
    BACKWARD,
    KINDS
};

struct step {
    enum kind kind;
    uint32_t d, a, b, number;
};

static uint32_t helper(uint32_t a, uint32_t depth)
{
    return depth & 3 ? helper(a + 1, depth - 1) * 3 + a : a;
}

static const char helper_text[] =
    ".func (.reg .b32 r) helper(.reg .b32 a, .reg .b32 depth) { .reg .b32 x, y; .reg .pred p;"
    "mov.b32 r, a; and.b32 x, depth, 3; setp.eq.u32 p, x, 0; @p ret; add.u32 x, a, 1; sub.u32 y, "
    "depth, 1;"
    "call (x), helper, (x, y); mad.lo.u32 r, x, 3, a; }";

static void write_step(FILE *text, const struct step *step)
{
    const uint32_t d = step->d, a = step->a, b = step->b, n = step->number;

    switch (step->kind) {
    case MOVE:
        fprintf(text, "mov.b32 v%u, v%u;", d, a);
        break;
    case CONSTANT:
        fprintf(text, "mov.b32 v%u, %u;", d, n);
        break;
    case ADD:
    case XOR:
    case MULTIPLY:
        fprintf(text, "%s v%u, v%u, v%u;",
                (const char *[]){"add.u32", "xor.b32", "mul.lo.u32"}[step->kind - ADD], d, a, b);
        break;
    case MASK:
        fprintf(text, "and.b32 v%u, v%u, %u;", d, a, (1U << n % 20) - 1);
        break;
    case SHIFT:
        fprintf(text, "shr.u32 v%u, v%u, %u;", d, a, n % 20);
        break;
    case HALF_SUM:
        fprintf(text,
                "cvt.u16.u32 %%h0, v%u; cvt.u16.u32 %%h1, v%u; add.u16 %%h2, %%h0, %%h1; "
                "cvt.s32.s16 v%u, %%h2;",
                a, b, d);
        break;
    case SELECT:
        fprintf(text,
                "setp.lt.s32 %%p0, v%u, v%u; not.pred %%p0, %%p0; selp.b32 v%u, v%u, %u, %%p0;", a,
                b, d, a, n);
        break;
    case WIDE:
        fprintf(text,
                "mul.wide.u32 %%d0, v%u, %u; add.u64 %%d1, %%d1, %%d0; mov.b64 {_, v%u}, %%d1;", a,
                n, d);
        break;
    case STORE:
    case LOAD:
        fprintf(text,
                "{ .reg .b32 i; .reg .b64 x, y; and.b32 i, v%u, %d; mul.wide.u32 x, i, 4; add.u64 "
                "y, %%d2, x;",
                a, SLOTS - 1);
        fprintf(text, step->kind == STORE ? "st.local.u32 [y], v%u; }" : "ld.local.u32 v%u, [y]; }",
                d);
        break;
    case CALL:
        fprintf(text, "call (v%u), helper, (v%u, v%u);", d, a, b);
        break;
    case GUARDED:
        fprintf(text, "setp.gt.u32 %%p1, v%u, v%u; @!%%p1 add.u32 v%u, v%u, 1;", a, b, d, d);
        break;
    case FORWARD:
        fprintf(text, "and.b32 %%r2, v%u, 2; setp.ne.u32 %%p2, %%r2, 0; @%%p2 bra L%u;", a, n);
        break;
    case EITHER:
        fprintf(text,
                "setp.eq.u32 %%p2, v%u, v%u; setp.le.s32 %%p3, v%u, v%u; or.pred %%p2, %%p2, %%p3; "
                "@%%p2 bra L%u;",
                d, a, a, b, n);
        break;
    default:
        fprintf(text,
                "sub.s32 fuel, fuel, 1; setp.gt.s32 %%p2, fuel, 0; setp.ge.and.u32 %%p2, v%u, v%u, "
                "%%p2; @%%p2 bra L%u;",
                a, b, n);
    }
}

struct thread {
    uint32_t v[REGISTERS], slots[SLOTS];
    uint64_t wide;
    int32_t fuel;
};

/* Returns whether the step jumps. */
static bool model_step(struct thread *thread, const struct step *step)
{
    const uint32_t a = thread->v[step->a], b = thread->v[step->b], n = step->number;
    uint32_t *d = &thread->v[step->d];

    thread->wide += step->kind == WIDE ? (uint64_t)a * n : 0;
    if (step->kind == STORE)
        thread->slots[a % SLOTS] = *d;
    if (step->kind >= FORWARD) {
        return step->kind == FORWARD  ? a & 2
               : step->kind == EITHER ? *d == a || (int32_t)a <= (int32_t)b
                                      : --thread->fuel > 0 && a >= b;
    }
    *d = (uint32_t[]){[MOVE] = a,
                      [CONSTANT] = n,
                      [ADD] = a + b,
                      [XOR] = a ^ b,
                      [MULTIPLY] = a * b,
                      [MASK] = a & ((1U << n % 20) - 1),
                      [SHIFT] = a >> n % 20,
                      [HALF_SUM] = (uint32_t)(int16_t)(a + b),
                      [SELECT] = (int32_t)a >= (int32_t)b ? a : n,
                      [WIDE] = (uint32_t)(thread->wide >> 32),
                      [STORE] = *d,
                      [LOAD] = thread->slots[a % SLOTS],
                      [CALL] = helper(a, b),
                      [GUARDED] = *d + (a <= b)}[step->kind];
    return false;
}

/* Half of the registers start the same in all threads. */
static void model_thread(const struct step *steps, uint32_t number, uint32_t *results)
{
    struct thread thread = {.fuel = FUEL};

    for (uint32_t i = 0; i < REGISTERS; i++)
        thread.v[i] = i % 2 ? number * (i * 1000003) : i;
    for (uint32_t pc = 0; pc < STEPS;)
        pc = model_step(&thread, &steps[pc]) ? steps[pc].number : pc + 1;
    memcpy(results, thread.v, sizeof thread.v);
}

static char *make_program(uint32_t seed, struct step *steps)
{
    char *text;
    size_t length;
    FILE *file = open_memstream(&text, &length);

    fprintf(file,
            "%s%s%s.reg .b32 fuel, v<%d>; .local .u32 slots[%d]; mov.u64 %%d1, 0; mov.u64 %%d2, "
            "slots; mov.b32 "
            "fuel, %d;",
            PTX_HEADER, helper_text, KERNEL_START, REGISTERS, SLOTS, FUEL);
    for (uint32_t i = 0; i < SLOTS; i++)
        fprintf(file, "st.local.u32 [slots+%u], 0;", 4 * i);
    for (uint32_t i = 0; i < REGISTERS; i++)
        fprintf(file, "mad.lo.u32 v%u, %s, %u, %u;", i, i % 2 ? "%i" : "0", i * 1000003,
                i % 2 ? 0 : i);
    for (uint32_t pc = 0; pc < STEPS; pc++) {
        struct step *step = &steps[pc];

        step->kind = next_random(&seed) % KINDS;
        step->d = next_random(&seed) % REGISTERS;
        step->a = next_random(&seed) % REGISTERS;
        step->b = next_random(&seed) % REGISTERS;
        step->number = next_random(&seed);
        if (step->kind >= FORWARD)
            step->number = step->kind == BACKWARD ? step->number % (pc + 1)
                                                  : pc + 1 + step->number % (STEPS - pc) / 3;
        fprintf(file, "\nL%u: ", pc);
        write_step(file, step);
    }
    fprintf(file,
            "\nL%d: mad.wide.u32 %%d0, %%i, 32, %%out; st.global.v4.u32 [%%d0], {v0, v1, v2, v3};"
            "st.global.v4.u32 [%%d0+16], {v4, v5, v6, v7}; }",
            STEPS);
    fclose(file);
    return text;
}

Test(random_programs, agree_with_a_model_of_one_thread)
{
    for (uint32_t seed = 0; seed < 400; seed++) {
        struct rig *rig = rig_reset(1, THREADS);
        struct step steps[STEPS];
        uint32_t expected[THREADS][REGISTERS];
        char *text = make_program(seed * 2654435761U, steps);

        rig->launch.variant = ptx_variant_name(seed % 3) ? seed % 3 : 0;
        cr_assert_eq(rig_run_once(rig, text), STATUS_OK, "%s", reason_get());
        for (uint32_t thread = 0; thread < THREADS; thread++)
            model_thread(steps, thread, expected[thread]);
        cr_assert_arr_eq(rig->out, expected, sizeof expected, "%s", text);
        free(text);
    }
}
