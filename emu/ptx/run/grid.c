#include "ptx/run/grid.h"

#include "ptx/run/schedule.h"

/* Tiles are not worth their set-up in a small grid, and could overflow the count in a huge one. */
#define MAX_TILED_BLOCKS ((u64)1 << 40)

static void fill_pattern(struct axis_pattern *pattern, u32 block_size, u32 repeats, u32 period)
{
    u32 repeat = 0, position = 0, blocks = 0, threads = 0;

    for (u32 lane = 0; lane < LANES; lane++) {
        pattern->steps[lane] = position;
        pattern->blocks[lane] = blocks;
        pattern->threads[lane] = threads;
        if (++repeat < repeats)
            continue;
        repeat = 0;
        if (++position == period) {
            position = blocks = threads = 0;
        } else if (++threads == block_size) {
            threads = 0;
            blocks++;
        }
    }
}

void tiling_choose(struct run *run)
{
    const u32 *grid = run->launch->grid, *block = run->launch->block;
    const u64 blocks = (u64)grid[0] * grid[1] * grid[2];
    struct tiling *tiling = &run->tiling;

    tiling->uses_tiles = false;
    tiling->item_count = blocks;
    if (run->kernel->is_cooperative || blocks == 1 || blocks > MAX_TILED_BLOCKS)
        return;
    tiling->width = (u64)grid[0] * block[0];
    tiling->height = (u64)grid[1] * block[1];
    tiling->columns = (u32)min_u64(tiling->width, LANES);
    tiling->rows = (u32)min_u64(tiling->height, LANES / tiling->columns);
    tiling->tiles_across = divide_up(tiling->width, tiling->columns);
    tiling->tiles_down = divide_up(tiling->height, tiling->rows);

    const u64 tiles = tiling->tiles_across * tiling->tiles_down * grid[2] * block[2];

    if (tiles > 2 * blocks * divide_up(run->block_threads, LANES))
        return;
    tiling->uses_tiles = true;
    tiling->item_count = tiles;
    fill_pattern(&tiling->patterns[0], block[0], 1, tiling->columns);
    fill_pattern(&tiling->patterns[1], block[1], tiling->columns, LANES);
}

static u32 threads_in_batch(const struct run *run, u32 index)
{
    return (u32)min_u64(run->block_threads - index * LANES, LANES);
}

/* Sets a register to thread / divisor % modulus, for the threads of a block from `first` on. */
static void number_threads(struct batch *batch, u32 row, u32 first, u32 count, u32 divisor,
                           u32 modulus)
{
    u32 number = first / divisor % modulus, repeat = first % divisor;

    if (modulus == 1 || repeat + count <= divisor) {
        register_set(batch, row, false, number);
        return;
    }

    u32 *lanes = register_vary(batch, row, false);

    for (u32 lane = 0; lane < count; lane++) {
        lanes[lane] = number;
        if (++repeat == divisor) {
            repeat = 0;
            number = number + 1 == modulus ? 0 : number + 1;
        }
    }
}

void grid_prepare_batch(const struct run *run, struct batch *batch, u32 index)
{
    const struct ptx_launch *launch = run->launch;
    const u32 first = index * LANES, count = threads_in_batch(run, index);
    u32 divisor = 1;

    for (u32 axis = 0; axis < 3; axis++) {
        register_set(batch, special_row(SPECIAL_BLOCK_SIZE, axis), false, launch->block[axis]);
        register_set(batch, special_row(SPECIAL_GRID_SIZE, axis), false, launch->grid[axis]);
        number_threads(batch, special_row(SPECIAL_THREAD, axis), first, count, divisor,
                       launch->block[axis]);
        divisor *= launch->block[axis];
    }
    number_threads(batch, special_row(SPECIAL_THREAD_INDEX, 0), first, count, 1, divisor);
    register_set(batch, special_row(SPECIAL_DYNAMIC_SHARED_BYTES, 0), false,
                 launch->dynamic_shared_bytes);
}

/* Items come in order, so most registers already hold the value. */
static void update_special(struct batch *batch, enum special special, u32 axis, u32 number)
{
    const u32 row = special_row(special, axis);

    if (batch->varying[row] || *(const u32 *)register_rows(batch, row) != number)
        register_set(batch, row, false, number);
}

static void start_tile(struct worker *worker)
{
    const struct run *run = worker->run;
    const struct tiling *tiling = &run->tiling;
    const u64 row = worker->item / tiling->tiles_across;
    struct batch *batch = worker->batches[0];
    u64 *corner = worker->tile.corner;
    u32 *extent = worker->tile.extent;

    corner[0] = worker->item % tiling->tiles_across * tiling->columns;
    corner[1] = row % tiling->tiles_down * tiling->rows;
    corner[2] = row / tiling->tiles_down;
    extent[0] = (u32)min_u64(tiling->columns, tiling->width - corner[0]);
    extent[1] = (u32)min_u64(tiling->rows, tiling->height - corner[1]);
    extent[2] = 1;
    batch_start(batch, extent[0] * extent[1]);
    for (u32 axis = 0; run->kernel->reads_thread_numbers && axis < 3; axis++) {
        const u32 size = run->launch->block[axis];
        const u32 block = (u32)(corner[axis] / size), thread = (u32)(corner[axis] % size);

        if (axis < 2 && extent[axis] > 1) {
            run->variant->place_tile(batch, axis, &tiling->patterns[axis], size, block, thread);
        } else {
            update_special(batch, SPECIAL_BLOCK, axis, block);
            update_special(batch, SPECIAL_THREAD, axis, thread);
        }
    }
}

static void start_block(struct worker *worker)
{
    const struct run *run = worker->run;
    const u32 *grid = run->launch->grid;
    const u64 row = worker->item / grid[0];
    const u32 block[3] = {(u32)(worker->item % grid[0]), (u32)(row % grid[1]),
                          (u32)(row / grid[1])};

    worker->alive_threads = run->block_threads;
    memset(worker->barriers, 0, sizeof worker->barriers);
    if (run->shared_bytes)
        memset(worker->shared, UNWRITTEN_BYTE, run->shared_bytes);
    for (u32 i = 0; i < worker->batch_count; i++) {
        batch_start(worker->batches[i], threads_in_batch(run, i));
        for (u32 axis = 0; axis < 3; axis++)
            update_special(worker->batches[i], SPECIAL_BLOCK, axis, block[axis]);
    }
}

void grid_start_item(struct worker *worker)
{
    if (worker->run->tiling.uses_tiles)
        start_tile(worker);
    else
        start_block(worker);
}
