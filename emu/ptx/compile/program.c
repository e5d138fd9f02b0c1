#include "ptx/compile/program.h"

enum {
    MAX_OPS = 1 << 20,
    MAX_VALUES = 1 << 21,
    MAX_REGISTER_BYTES = 128 << 20,
    MAX_EFFORT = 1 << 28
};

struct value_key {
    u64 bits;
    u32 kind, is_wide;
};

struct known_value {
    struct value_key key;
    value which;
    UT_hash_handle hh;
};

static void check_limit(const struct program *program, u64 count, u32 limit, const char *what)
{
    if (count > limit)
        arena_give_up(
            program->arena,
            fail(STATUS_INVALID_PTX,
                 "with the functions that it calls, it needs more than the limit of %u %s", limit,
                 what));
}

void program_check_op_count(const struct program *program, u32 count)
{
    check_limit(program, count, MAX_OPS, "operations");
}

void program_check_row_count(const struct program *program)
{
    check_limit(program, (u64)program->kernel->row_count * ROW_BYTES, MAX_REGISTER_BYTES,
                "bytes of registers for a batch of threads");
}

void program_spend(struct program *program, u64 effort)
{
    program->effort += effort;
    check_limit(program, program->effort, MAX_EFFORT, "steps of analysis");
}

value value_new(struct program *program, enum value_kind kind, bool is_wide)
{
    check_limit(program, program->values.count, MAX_VALUES, "registers and constants");
    *APPEND(program->arena, program->values) =
        (struct value_info){.kind = kind, .is_wide = is_wide};
    return program->values.count - 1;
}

value value_known(struct program *program, enum value_kind kind, bool is_wide, u64 bits)
{
    const struct value_key key = {is_wide ? bits : (u32)bits, kind, is_wide};
    struct arena *arena = program->arena;
    struct known_value *known;

    HASH_FIND(hh, program->known_values, &key, sizeof key, known);
    if (!known) {
        known = NEW(arena, struct known_value);
        known->key = key;
        known->which = value_new(program, kind, is_wide);
        value_info(program, known->which)->bits = key.bits;
        HASH_ADD(hh, program->known_values, key, sizeof key, known);
    }
    if (kind == VALUE_ARGUMENT)
        program->argument_count = (u32)max_u64(program->argument_count, bits + 1);
    return known->which;
}

struct routine *routine_of(struct program *program, struct function *function)
{
    struct routine **routine = &program->routines_by_number[function->number];

    if (!*routine) {
        *routine = NEW(program->arena, struct routine);
        (*routine)->function = function;
        *APPEND(program->arena, program->routines) = *routine;
    }
    return *routine;
}
