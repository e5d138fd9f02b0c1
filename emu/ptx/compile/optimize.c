#include "ptx/compile/optimize.h"

#include "ptx/compile/simplify.h"

static struct op *op_at(const struct optimizer *optimizer, u32 position)
{
    return &optimizer->routine->code.items[position - 1].op;
}

static void count_op(struct optimizer *optimizer, const struct op *op, int change)
{
    for (u32 i = 0; i < op->input_count; i++) {
        struct usage *usage = usage_of(optimizer, op->in[i]);

        if (usage)
            usage->uses += (u32)change;
    }
    for (u32 i = 0; i < op->output_count; i++) {
        struct usage *usage = usage_of(optimizer, op->out[i]);

        if (usage)
            usage->definitions += (u32)change;
    }
}

static void delete_op(struct optimizer *optimizer, struct op *op)
{
    count_op(optimizer, op, -1);
    *op = (struct op){.code = OP_deleted};
}

static bool is_move(const struct op *op)
{
    return op && (op->code == OP_move32 || op->code == OP_move64);
}

/* "t = ...; d = t" becomes "d = ...". Only a lane operation may write one of its own inputs. */
static void write_in_place(struct optimizer *optimizer, struct op *op)
{
    struct usage *from = is_move(op) ? usage_of(optimizer, op->in[0]) : NULL;
    struct usage *to = from ? usage_of(optimizer, op->out[0]) : NULL;

    if (!to || from == to || from->definitions != 1 || from->uses != 1 || !from->written_at ||
        from->block != optimizer->block)
        return;

    struct op *source = op_at(optimizer, from->written_at);

    if (to->touched_at >= from->written_at + is_lane_op(source))
        return;
    for (u32 i = 0; i < source->output_count; i++) {
        if (source->out[i] == op->in[0])
            source->out[i] = op->out[0];
    }
    to->written_at = to->touched_at = from->written_at;
    to->block = from->block;
    to->largest = from->largest;
    to->may_vary |= from->may_vary;
    *from = (struct usage){0};
    *op = (struct op){.code = OP_deleted};
}

static void propagate(struct optimizer *optimizer, struct op *op)
{
    for (u32 i = 0; i < op->input_count; i++) {
        const struct op *recipe = recipe_of(optimizer, op->in[i]);

        if (is_move(recipe))
            replace_input(optimizer, op, i, recipe->in[0]);
    }
    simplify(optimizer, op);
    if (is_move(op) && op->in[0] == op->out[0])
        delete_op(optimizer, op);
}

static void note_op(struct optimizer *optimizer, const struct op *op, u32 position)
{
    const u32 largest = largest_result(optimizer, op);
    bool varies = op->code == OP_position;

    for (u32 i = 0; i < op->input_count; i++)
        varies |= may_vary(optimizer, op->in[i]);
    for (u32 i = 0; i < op->input_count + op->output_count; i++) {
        const bool is_output = i >= op->input_count;
        struct usage *usage =
            usage_of(optimizer, is_output ? op->out[i - op->input_count] : op->in[i]);

        if (usage)
            usage->touched_at = position;
        if (usage && is_output) {
            usage->written_at = position;
            usage->block = optimizer->block;
            usage->largest = largest;
            usage->may_vary |= varies;
        }
    }
}

static void walk(struct optimizer *optimizer, void (*improve)(struct optimizer *, struct op *))
{
    const struct routine *routine = optimizer->routine;

    for (u32 i = 0; i < routine->end_value - routine->first_value; i++)
        optimizer->usages[i].written_at = optimizer->usages[i].touched_at = 0;
    for (u32 b = 0; b < routine->blocks.count; b++) {
        optimizer->block = &routine->blocks.items[b];
        for (u32 position = optimizer->block->first + 1; position <= optimizer->block->end;
             position++) {
            improve(optimizer, op_at(optimizer, position));
            note_op(optimizer, op_at(optimizer, position), position);
        }
    }
}

static void drop_unused_results(struct optimizer *optimizer)
{
    for (u32 position = optimizer->routine->code.count; position > 0; position--) {
        struct op *op = op_at(optimizer, position);
        u32 unused = 0;

        for (u32 i = 0; i < op->output_count; i++) {
            const struct usage *usage = usage_of(optimizer, op->out[i]);

            unused |= (u32)(usage && usage->uses == 0) << i;
        }
        if (op->code == OP_texture)
            op->texture.unused_results = (uint8_t)unused;
        else if (op->code == OP_atomic && unused)
            op->output_count = 0;
        else if (op->code < FIRST_EFFECT_OP && unused)
            delete_op(optimizer, op);
    }
}

void routine_optimize(struct program *program, struct routine *routine)
{
    struct optimizer optimizer = {
        .program = program,
        .routine = routine,
        .usages =
            NEW_ARRAY(program->arena, struct usage, routine->end_value - routine->first_value),
    };

    for (u32 i = 0; i < routine->code.count; i++)
        count_op(&optimizer, &routine->code.items[i].op, 1);
    for (int round = 0; round < 2; round++) {
        walk(&optimizer, write_in_place);
        walk(&optimizer, propagate);
        drop_unused_results(&optimizer);
    }
    walk(&optimizer, join_operations);
    drop_unused_results(&optimizer);
}
