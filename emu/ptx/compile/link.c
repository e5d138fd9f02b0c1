#include "ptx/compile/link.h"

struct linker {
    struct program *program;
    struct ptx_kernel *kernel;
    LIST(struct routine *) order;
    LIST(struct constant) constants;
    u64 live_in_callers;
    bool is_counting; /* the first pass only finds the pcs */
    u32 pc, access_count;
};

static bool calls_only_plain_functions(struct program *program, const struct routine *routine)
{
    program_spend(program, routine->code.count);
    for (u32 i = 0; i < routine->code.count; i++) {
        const struct op *op = &routine->code.items[i].op;

        if (op->code == OP_call_indirect ||
            (op->code == OP_call &&
             !program->routines_by_number[op->branch.target]->cannot_recurse))
            return false;
    }
    return true;
}

/* Callees come before callers, so that threads finish a call before their fellows go on. */
static void order_routines(struct linker *linker)
{
    struct program *program = linker->program;

    for (bool found = true; found;) {
        found = false;
        program_spend(program, program->routines.count);
        for (u32 i = program->routines.count; i-- > 1;) {
            struct routine *routine = program->routines.items[i];

            if (!routine->cannot_recurse && calls_only_plain_functions(program, routine)) {
                found = routine->cannot_recurse = true;
                *APPEND(program->arena, linker->order) = routine;
            }
        }
    }
    for (u32 i = program->routines.count; i-- > 0;) {
        if (!program->routines.items[i]->cannot_recurse)
            *APPEND(program->arena, linker->order) = program->routines.items[i];
    }
}

static u32 row_of(struct linker *linker, value which)
{
    struct value_info *info = value_info(linker->program, which);

    if (info->kind == VALUE_SPECIAL)
        return (u32)info->bits * REGISTER_ROWS;
    if (info->kind == VALUE_ARGUMENT)
        return linker->kernel->argument_row + (u32)info->bits * REGISTER_ROWS;
    if (!info->row) {
        info->row = linker->kernel->row_count;
        linker->kernel->row_count += 1U + info->is_wide;
        *APPEND(linker->program->arena, linker->constants) =
            (struct constant){info->bits, info->row, info->is_wide, info->kind == VALUE_PARAMETER};
    }
    return info->row;
}

static bool needs_whole_blocks(const struct op *op)
{
    if (is_access(op))
        return op->memory.polls || (op->code == OP_atomic && op->output_count);
    return op->code == OP_barrier || op->code == OP_warp || op->code == OP_active_mask ||
           op->code == OP_print || op->code == OP_assert;
}

static void write_op(struct linker *linker, struct op op, struct source_line line)
{
    const u32 pc = linker->pc++;

    program_check_op_count(linker->program, linker->pc);
    if (linker->is_counting)
        return;
    op.pc = pc;
    for (u32 i = 0; i < op.input_count; i++) {
        op.wide_inputs |= (uint8_t)(value_info(linker->program, op.in[i])->is_wide << i);
        op.in[i] = row_of(linker, op.in[i]);
        linker->kernel->reads_thread_numbers |=
            op.code != OP_position && op.in[i] < SPECIAL_BLOCK_SIZE * REGISTER_ROWS;
    }
    for (u32 i = 0; i < op.output_count; i++) {
        const struct value_info *info = value_info(linker->program, op.out[i]);

        op.wide_outputs = info->is_wide;
        op.writes |= (u64)1 << (info->kind == VALUE_ARGUMENT ? ARGUMENTS_LIVE_BIT : info->live_bit);
        op.out[i] = row_of(linker, op.out[i]);
    }
    if (is_access(&op))
        op.memory.slot = (uint8_t)(linker->access_count++ % ACCESS_SLOTS);
    linker->kernel->is_cooperative |= needs_whole_blocks(&op);
    linker->kernel->ops[pc] = op;
    linker->kernel->lines[pc] = line;
}

/* A function has one set of registers, so it saves them around a call that may come back to it. */
static void write_call(struct linker *linker, const struct routine *routine,
                       const struct block *after, struct instruction call)
{
    struct program *program = linker->program;
    const struct routine *callee =
        call.op.code == OP_call ? program->routines_by_number[call.op.branch.target] : NULL;
    const bool may_return_here =
        !routine->function->is_kernel && !(callee && callee->cannot_recurse);
    const u32 saved_count = may_return_here ? after->live_values.count : 0;
    const value return_address =
        value_known(program, VALUE_ARGUMENT, false, ARGUMENT_RETURN_ADDRESS);

    linker->live_in_callers |= after->live & low_bits(ARGUMENTS_LIVE_BIT);
    for (u32 i = 0; i < saved_count; i++)
        write_op(
            linker,
            (struct op){.code = OP_push, .input_count = 1, .in = {after->live_values.items[i]}},
            call.line);
    write_op(linker,
             (struct op){.code = OP_return_address, .output_count = 1, .out = {return_address}},
             call.line);
    if (callee)
        call.op.branch.target = callee->pc;
    write_op(linker, call.op, call.line);
    for (u32 i = saved_count; i-- > 0;)
        write_op(
            linker,
            (struct op){.code = OP_pop, .output_count = 1, .out = {after->live_values.items[i]}},
            call.line);
}

/* Registers that may be read before they are written start at zero, for repeatable results. */
static void write_prologue(struct linker *linker, const struct routine *routine)
{
    const struct block *entry = &routine->blocks.items[0];

    for (u32 i = 0; i < entry->live_values.count; i++) {
        const value which = entry->live_values.items[i];
        const bool is_wide = value_info(linker->program, which)->is_wide;

        write_op(linker,
                 (struct op){.code = is_wide ? OP_move64 : OP_move32,
                             .input_count = 1,
                             .output_count = 1,
                             .out = {which},
                             .in = {value_known(linker->program, VALUE_CONSTANT, is_wide, 0)}},
                 routine->code.items[0].line);
    }
}

static void write_routine(struct linker *linker, struct routine *routine)
{
    struct block *blocks = routine->blocks.items;

    routine->pc = linker->pc;
    write_prologue(linker, routine);
    for (struct block *block = blocks; block < blocks + routine->blocks.count; block++) {
        block->pc = linker->pc;
        if (!linker->is_counting)
            linker->kernel->live[block->pc] =
                block->live | (routine->function->is_kernel ? 0 : linker->live_in_callers);
        for (u32 i = block->first; i < block->end; i++) {
            struct instruction instruction = routine->code.items[i];

            if (instruction.op.code == OP_jump || instruction.op.code == OP_branch)
                instruction.op.branch.target = blocks[instruction.op.branch.target].pc;
            if (is_call(&instruction.op))
                write_call(linker, routine, &blocks[block->successors[0]], instruction);
            else if (instruction.op.code != OP_deleted)
                write_op(linker, instruction.op, instruction.line);
        }
    }
}

static void write_routines(struct linker *linker, bool is_counting)
{
    linker->is_counting = is_counting;
    linker->pc = 0;
    for (u32 i = 0; i < linker->order.count; i++)
        write_routine(linker, linker->order.items[i]);
}

static void list_entries(struct linker *linker)
{
    struct ptx_module *module = linker->program->module;
    struct ptx_kernel *kernel = linker->kernel;

    for (u32 i = 0; i < linker->order.count; i++) {
        const struct function *function = linker->order.items[i]->function;

        if (function->is_address_taken && !function->is_kernel)
            kernel->entry_count = (u32)max_u64(kernel->entry_count, function->number + 1);
    }
    kernel->entries = NEW_ARRAY(&module->arena, u32, kernel->entry_count);
    for (u32 number = 0; number < kernel->entry_count; number++) {
        const struct routine *routine = linker->program->routines_by_number[number];
        const bool is_callable =
            routine && routine->function->is_address_taken && !routine->function->is_kernel;

        kernel->entries[number] = is_callable ? routine->pc : NO_ENTRY;
    }
}

static void list_shared_owners(const struct program *program)
{
    struct ptx_kernel *kernel = program->kernel;
    const u32 last = kernel->dynamic_shared_offset / SHARED_GAP_BYTES;

    kernel->shared_owners = NEW_ARRAY(&program->module->arena, uint16_t, last + 1);
    for (u32 i = 0; i < kernel->shared_variable_count; i++) {
        const struct ptx_extent *variable = &kernel->shared_variables[i];

        for (u64 piece = variable->start / SHARED_GAP_BYTES;
             piece * SHARED_GAP_BYTES < variable->start + variable->size; piece++)
            kernel->shared_owners[piece] = (uint16_t)i;
    }
    kernel->shared_owners[last] = (uint16_t)kernel->shared_variable_count;
}

static void size_memory(struct program *program)
{
    struct ptx_kernel *kernel = program->kernel;

    kernel->shared_variables = program->shared_variables.items;
    kernel->shared_variable_count = program->shared_variables.count;
    kernel->dynamic_shared_offset =
        (u32)round_up(program->shared_end, program->dynamic_shared_alignment);
    value_info(program, program->static_shared_bytes)->bits =
        round_up(kernel->info.shared_bytes, program->dynamic_shared_alignment);
    value_info(program, program->dynamic_shared_start)->bits = kernel->dynamic_shared_offset;
    kernel->frame_bytes = program->routines.items[0]->frame_bytes;
    for (u32 i = 0; i < program->routines.count; i++)
        kernel->info.local_bytes = (u32)min_u64(
            (u64)kernel->info.local_bytes + program->routines.items[i]->frame_bytes, WINDOW_BYTES);
    kernel->argument_row = kernel->row_count;
    kernel->row_count += program->argument_count * REGISTER_ROWS;
}

void program_link(struct program *program)
{
    struct arena *lasting = &program->module->arena;
    struct ptx_kernel *kernel = program->kernel;
    struct linker linker = {.program = program, .kernel = kernel};

    order_routines(&linker);
    write_routines(&linker, true);
    size_memory(program);
    list_shared_owners(program);
    kernel->op_count = linker.pc;
    kernel->start = program->routines.items[0]->pc;
    kernel->ops = NEW_ARRAY(lasting, struct op, kernel->op_count);
    kernel->lines = NEW_ARRAY(lasting, struct source_line, kernel->op_count);
    /* A thread that waits in the middle of a block is taken to need every register. */
    kernel->live =
        memset(NEW_ARRAY(lasting, u64, kernel->op_count + 1), 0xff, kernel->op_count * sizeof(u64));
    write_routines(&linker, false);
    program_check_row_count(program);
    list_entries(&linker);
    kernel->constant_count = linker.constants.count;
    kernel->constants = NEW_ARRAY(lasting, struct constant, kernel->constant_count);
    for (u32 i = 0; i < kernel->constant_count; i++)
        kernel->constants[i] = linker.constants.items[i];
}
