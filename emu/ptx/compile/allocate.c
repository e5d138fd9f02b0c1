#include "ptx/compile/allocate.h"

/* A listed value takes memory as well as time. */
enum { EFFORT_OF_LISTING = 32 };

/* Lists of numbers that share one array. A list is the index of its first link, or 0. */
struct link {
    u32 number, next;
};

/* Instruction n reads at time 2n + 1 and, if it can reuse an input's rows, writes at 2n + 2. */
struct life {
    u32 start, end;
    u32 needing_blocks, writing_blocks;
    u32 last_writer, last_needer; /* block numbers plus 1 */
};

struct block_marks {
    u32 predecessors;
    u32 written, reached; /* the search that last marked it */
};

struct allocator {
    struct program *program;
    struct routine *routine;
    struct life *lives;
    struct block_marks *marks;
    LIST(struct link) links;
    u32 *stack;
    u32 search;
};

static void link_add(struct allocator *allocator, u32 *list, u32 number)
{
    *APPEND(allocator->program->arena, allocator->links) = (struct link){number, *list};
    *list = allocator->links.count - 1;
}

#define FOR_EACH_LINK(link, allocator, list)                                         \
    for (struct link link = (allocator)->links.items[list]; link.next != UINT32_MAX; \
         link = (allocator)->links.items[link.next])

static struct life *life_of(const struct allocator *allocator, value which)
{
    if (value_info(allocator->program, which)->kind != VALUE_VIRTUAL)
        return NULL;
    return &allocator->lives[which - allocator->routine->first_value];
}

static void extend(struct life *life, u32 time)
{
    life->start = life->start ? (u32)min_u64(life->start, time) : time;
    life->end = (u32)max_u64(life->end, time);
}

static void note_instruction(struct allocator *allocator, u32 block, u32 index)
{
    const struct op *op = &allocator->routine->code.items[index].op;

    for (u32 i = 0; i < op->input_count; i++) {
        struct life *life = life_of(allocator, op->in[i]);

        if (value_info(allocator->program, op->in[i])->kind == VALUE_ARGUMENT)
            allocator->routine->blocks.items[block].live |= (u64)1 << ARGUMENTS_LIVE_BIT;
        if (!life)
            continue;
        extend(life, 2 * index + 1);
        if (life->last_writer != block + 1 && life->last_needer != block + 1)
            link_add(allocator, &life->needing_blocks, block);
        life->last_needer = block + 1;
    }
    for (u32 i = 0; i < op->output_count; i++) {
        struct life *life = life_of(allocator, op->out[i]);

        if (!life)
            continue;
        extend(life, 2 * index + 1 + is_lane_op(op));
        if (life->last_writer != block + 1)
            link_add(allocator, &life->writing_blocks, block);
        life->last_writer = block + 1;
    }
}

static void note_blocks(struct allocator *allocator)
{
    const struct routine *routine = allocator->routine;

    routine->blocks.items[0].lists_live_values = true;
    for (u32 b = 0; b < routine->blocks.count; b++) {
        const struct block *block = &routine->blocks.items[b];

        for (u32 i = block->first; i < block->end; i++) {
            note_instruction(allocator, b, i);
            if (is_call(&routine->code.items[i].op))
                routine->blocks.items[block->successors[0]].lists_live_values = true;
        }
        for (u32 i = 0; i < 2; i++) {
            if (block->successors[i] != NO_BLOCK)
                link_add(allocator, &allocator->marks[block->successors[i]].predecessors, b);
        }
    }
}

static void reach(struct allocator *allocator, u32 block, u32 *depth)
{
    if (allocator->marks[block].reached != allocator->search)
        allocator->stack[(*depth)++] = block;
    allocator->marks[block].reached = allocator->search;
}

/* Walks back from a register's uses: first to find its life, then, with rows, to tell the blocks.
 */
static void trace(struct allocator *allocator, value which, bool has_rows)
{
    struct life *life = life_of(allocator, which);
    struct block *blocks = allocator->routine->blocks.items;
    u32 depth = 0;
    u64 effort = 0;

    if (!life || !life->needing_blocks)
        return;
    allocator->search++;
    FOR_EACH_LINK (link, allocator, life->writing_blocks)
        allocator->marks[link.number].written = allocator->search;
    FOR_EACH_LINK (link, allocator, life->needing_blocks)
        reach(allocator, link.number, &depth);
    while (depth > 0) {
        const u32 number = allocator->stack[--depth];
        struct block *block = &blocks[number];

        extend(life, 2 * block->first + 1);
        if (has_rows)
            block->live |= (u64)1 << value_info(allocator->program, which)->live_bit;
        if (has_rows && block->lists_live_values) {
            effort += EFFORT_OF_LISTING;
            *APPEND(allocator->program->arena, block->live_values) = which;
        }
        FOR_EACH_LINK (link, allocator, allocator->marks[number].predecessors) {
            effort++;
            extend(life, 2 * blocks[link.number].end + 1);
            if (allocator->marks[link.number].written != allocator->search)
                reach(allocator, link.number, &depth);
        }
    }
    program_spend(allocator->program, effort);
}

/* The rows freed last are taken first, as they are the likeliest to be in the cache. */
static void take_rows(struct allocator *allocator, value which, u32 *freed)
{
    struct program *program = allocator->program;
    struct value_info *info = value_info(program, which);

    if (freed[info->is_wide]) {
        const struct link link = allocator->links.items[freed[info->is_wide]];

        freed[info->is_wide] = link.next;
        info->row = value_info(program, link.number)->row;
        info->live_bit = value_info(program, link.number)->live_bit;
        return;
    }
    info->row = program->kernel->row_count;
    info->live_bit = program->register_count++ % ARGUMENTS_LIVE_BIT;
    program->kernel->row_count += (u32)REGISTER_ROWS << info->is_wide;
}

static void assign_rows(struct allocator *allocator)
{
    struct program *program = allocator->program;
    const struct routine *routine = allocator->routine;
    const u32 times = 2 * routine->code.count + 2, first_row = program->kernel->row_count;
    u32 *starting = NEW_ARRAY(program->arena, u32, times),
        *ending = NEW_ARRAY(program->arena, u32, times);
    u32 freed[2] = {0};

    for (value which = routine->first_value; which < routine->end_value; which++) {
        const struct life *life = life_of(allocator, which);

        if (life && life->start) {
            link_add(allocator, &starting[life->start], which);
            link_add(allocator, &ending[life->end], which);
        }
    }
    for (u32 time = 0; time < times; time++) {
        FOR_EACH_LINK (link, allocator, starting[time])
            take_rows(allocator, link.number, freed);
        FOR_EACH_LINK (link, allocator, ending[time])
            link_add(allocator, &freed[value_info(program, link.number)->is_wide], link.number);
    }

    /* Only an estimate of what a GPU would use, within its limit. */
    const u32 words = (program->kernel->row_count - first_row) / REGISTER_ROWS;

    program->kernel->info.register_count =
        (u32)min_u64(max_u64(program->kernel->info.register_count, max_u64(words, 8)), 64);
}

void routine_allocate(struct program *program, struct routine *routine)
{
    struct allocator allocator = {
        .program = program,
        .routine = routine,
        .lives = NEW_ARRAY(program->arena, struct life, routine->end_value - routine->first_value),
        .marks = NEW_ARRAY(program->arena, struct block_marks, routine->blocks.count),
        .stack = NEW_ARRAY(program->arena, u32, routine->blocks.count),
    };

    *APPEND(program->arena, allocator.links) = (struct link){0, UINT32_MAX}; /* ends every list */
    note_blocks(&allocator);
    for (value which = routine->first_value; which < routine->end_value; which++)
        trace(&allocator, which, false);
    assign_rows(&allocator);
    for (value which = routine->first_value; which < routine->end_value; which++)
        trace(&allocator, which, true);
}
