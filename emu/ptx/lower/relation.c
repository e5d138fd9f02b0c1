#include "ptx/lower/relation.h"

#include "ptx/lower/emit.h"
#include "ptx/lower/modifier.h"

unsigned take_relation(struct body *body)
{
    return take_one(body, "eq ne lt le gt ge nan neu equ geu gtu leu ltu num lo ls hi hs");
}

static value compare_floats(struct body *body, enum relation relation, value a, value b)
{
    switch (relation) {
    case EQUAL:
        return EMIT_SIZED(body, equal_f, a, b);
    case UNEQUAL:
        return EMIT(body, OP_or32, EMIT_SIZED(body, less_f, a, b), EMIT_SIZED(body, less_f, b, a));
    case LESS:
        return EMIT_SIZED(body, less_f, a, b);
    case AT_MOST:
        return EMIT_SIZED(body, at_most_f, a, b);
    default:
        return EMIT_SIZED(body, unordered_f, a, b);
    }
}

static value compare_integers(struct body *body, enum relation relation, bool with_sign, value a,
                              value b)
{
    const bool wide = is_wide(body, a);

    switch (relation) {
    case EQUAL:
        return EMIT_SIZED(body, equal, a, b);
    case UNEQUAL:
        return wide ? emit_not(body, EMIT(body, OP_equal64, a, b)) : EMIT(body, OP_unequal32, a, b);
    case LESS:
        return emit_less(body, a, b, with_sign);
    case AT_MOST:
        if (wide)
            return emit_not(body, emit_less(body, b, a, with_sign));
        return EMIT(body, with_sign ? OP_at_most_s32 : OP_at_most_u32, a, b);
    default:
        reject(body, "compares integers in a way that only floats allow");
    }
}

value emit_comparison(struct body *body, unsigned relation, struct type type, value a, value b)
{
    if (relation >= UNSIGNED_RELATIONS) {
        if (type.kind & (TYPES_FLOAT | TYPE_SIGNED))
            reject(body, "compares in a way that only unsigned types allow");
        relation = relation - UNSIGNED_RELATIONS + LESS;
    }
    if (relation >= OPPOSITES && type.kind & TYPES_FLOAT)
        return emit_not(body, emit_comparison(body, relation - OPPOSITES, type, a, b));
    if (relation == GREATER || relation == AT_LEAST)
        return emit_comparison(body, relation - GREATER + LESS, type, b, a);
    if (type.kind & TYPES_FLOAT)
        return compare_floats(body, relation, a, b);
    return compare_integers(body, relation, is_signed(type), a, b);
}
