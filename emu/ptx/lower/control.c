/* Branches, barriers, fences and hints. */
#include "ptx/lower/family.h"
#include "ptx/lower/names.h"

static u32 label_of(struct body *body, const struct name *name)
{
    if (!name || name->kind != NAME_LABEL)
        reject(body, "needs a label");
    return (u32)name->offset;
}

static void lower_branch(struct body *body, unsigned variant UNUSED)
{
    take(body, "uni");
    emit_jump(body, label_of(body, operand_at(body, 0)->name));
}

static void lower_indexed_branch(struct body *body, unsigned variant UNUSED)
{
    const value index = read_at(body, 0, TYPE_U32);
    const struct name *list = operand_at(body, 1)->name;
    struct lexer lexer;
    u32 count = 0;

    take_all(body, "idx uni");
    if (!list || !list->targets)
        reject(body, "needs a .branchtargets list");
    lexer_start(&lexer, body->program->arena, list->targets, list->token.line);
    do {
        const struct token token = lexer_expect_name(&lexer);

        emit_branch(body, EMIT(body, OP_equal32, index, constant(body, count++)), false,
                    label_of(body, name_find(body, &token)));
    } while (lexer_accept(&lexer, ','));
    program_spend(body->program, (u64)(lexer.next - list->targets));
    emit_op(body, OP_trap, NULL, 0);
}

static void lower_simple(struct body *body, unsigned code)
{
    if (code == OP_fence)
        take_all(body, "cta gl sys gpu cluster sc acq_rel acquire release proxy alias");
    emit_op(body, code, NULL, 0);
}

/* There is no cache to warm, and no time to pass. */
static void lower_hint(struct body *body, unsigned has_result)
{
    if (has_result)
        write_result(body, TYPE_U64, wide_constant(body, 0));
    body->taken_modifiers = UINT32_MAX;
    body->used_operands = body->operand_count;
}

static void lower_barrier(struct body *body, unsigned variant UNUSED)
{
    enum { SYNC, ARRIVE, REDUCE };

    if (take(body, "warp")) {
        take_one(body, "sync");
        emit_warp_sync(body, read_at(body, 0, TYPE_U32));
        return;
    }
    take_all(body, "cta aligned");

    const unsigned kind = take_one(body, "sync arrive red");
    const bool reduces = kind == REDUCE;
    const u32 action = reduces ? BARRIER_COUNT + take_one(body, "popc and or") : kind;
    const value id = read_at(body, reduces, TYPE_U32);
    const bool has_count = kind == ARRIVE || body->operand_count > (reduces ? 3U : 1U);
    const value count = has_count ? read_at(body, reduces + 1U, TYPE_U32) : constant(body, 0);
    const value vote = reduces ? read_at(body, 2U + has_count, TYPE_PRED) : constant(body, 0);
    const bool is_plain = kind == SYNC && !has_count && body->operands[0].kind == OPERAND_NUMBER &&
                          body->operands[0].number.bits < BARRIER_IDS;

    emit_op(body, OP_barrier, VALUES(id, count, vote))->mode = is_plain ? BARRIER_PLAIN : action;
    if (reduces) {
        struct op *op = emit_op(body, OP_barrier_result, &id, 1);

        op->mode = action;
        write_result(body,
                     take_type(body, action == BARRIER_COUNT ? TYPE_UNSIGNED : TYPE_PREDICATE),
                     add_output(body, op, false));
    }
}

const struct mnemonic control_mnemonics[] = {
    {"bra", lower_branch, 0},           {"brx", lower_indexed_branch, 0},
    {"bar", lower_barrier, 0},          {"barrier", lower_barrier, 0},
    {"exit", lower_simple, OP_exit},    {"trap", lower_simple, OP_trap},
    {"brkpt", lower_simple, OP_trap},   {"membar", lower_simple, OP_fence},
    {"fence", lower_simple, OP_fence},  {"nanosleep", lower_hint, false},
    {"pmevent", lower_hint, false},     {"prefetch", lower_hint, false},
    {"prefetchu", lower_hint, false},   {"applypriority", lower_hint, false},
    {"discard", lower_hint, false},     {"griddepcontrol", lower_hint, false},
    {"createpolicy", lower_hint, true}, {0},
};
