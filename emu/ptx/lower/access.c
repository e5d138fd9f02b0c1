#include "ptx/lower/access.h"

#include "ptx/lower/emit.h"
#include "ptx/lower/modifier.h"

struct op access_at(struct body *body, enum space space, value base, s64 offset)
{
    return (struct op){.input_count = INPUT_DATA,
                       .in = {base, constant(body, 0)},
                       .memory = {.space = (uint8_t)space, .offset = offset, .scale = 1}};
}

/* Vectors of small elements move as whole words. Returns the elements in each piece. */
static u32 choose_shape(struct op *place, u32 element_bytes, u32 count)
{
    const u32 total = element_bytes * count;
    const u32 piece_bytes =
        element_bytes >= sizeof(u32) ? element_bytes : (u32)min_u64(total, sizeof(u32));

    place->memory.element_bytes = (uint8_t)piece_bytes;
    place->memory.element_count = (uint8_t)(total / piece_bytes);
    return piece_bytes / element_bytes;
}

static struct op *emit_access(struct body *body, enum opcode code, const struct op *place)
{
    struct op *op = emit_op(body, code, place->in, place->input_count);

    op->memory = place->memory;
    return op;
}

void emit_load(struct body *body, struct op place, u32 element_bytes, u32 count, value *elements)
{
    const u32 per_piece = choose_shape(&place, element_bytes, count);
    struct op *op = emit_access(body, OP_load, &place);
    value pieces[MAX_OUTPUTS] = {0};

    for (u32 i = 0; i < count / per_piece; i++)
        pieces[i] = add_output(body, op, element_bytes == 8);
    for (u32 i = 0; i < count; i++)
        elements[i] = emit_unpack(body, pieces[i / per_piece], i % per_piece,
                                  TYPE(TYPE_BITS, element_bytes * 8));
}

void emit_store(struct body *body, struct op place, u32 element_bytes, u32 count,
                const value *elements)
{
    const u32 per_piece = choose_shape(&place, element_bytes, count);

    for (u32 i = 0; i < count; i += per_piece)
        place.in[INPUT_DATA + i / per_piece] =
            emit_pack(body, elements + i, per_piece, element_bytes * 8);
    place.input_count = (uint8_t)max_u64(place.input_count, INPUT_DATA + count / per_piece);
    emit_access(body, OP_store, &place);
}

value emit_atomic(struct body *body, struct op place, struct type type, value operand, value second)
{
    if (type.bits < 16)
        reject(body, "is not supported for single bytes");
    place.memory.element_bytes = (uint8_t)(type.bits / 8);
    place.memory.element_count = 1;
    place.in[INPUT_DATA] = operand;
    place.in[INPUT_DATA + 1] = second;
    place.input_count = (uint8_t)max_u64(place.input_count, INPUT_DATA + 2);
    return add_output(body, emit_access(body, OP_atomic, &place), type.bits == 64);
}

void take_cache_hints(struct body *body)
{
    if (body->taken_modifiers == low_bits(body->modifier_count))
        return;
    take_all(body, "ca cg cs lu cv wb wt nc L1::evict_normal L1::evict_unchanged L1::evict_first "
                   "L1::evict_last L1::no_allocate L2::evict_normal L2::evict_first L2::evict_last "
                   "L2::64B L2::128B L2::256B");
    if (take(body, "L2::cache_hint"))
        operand_at(body, body->operand_count - 1);
}

void take_combiner(struct body *body, struct type type, uint8_t *combiner, uint8_t *number)
{
    *combiner = (uint8_t)take_one(body, type.kind & TYPE_FLOAT ? "add"
                                        : type.kind & TYPES_SMALL_FLOAT
                                            ? "add min max"
                                            : "add min max and or xor inc dec exch cas");
    *number = type.kind & TYPE_FLOAT    ? NUMBER_FLOAT
              : type.kind & TYPE_HALF   ? NUMBER_HALF
              : type.kind & TYPE_BFLOAT ? NUMBER_BFLOAT
              : is_signed(type)         ? NUMBER_SIGNED
                                        : NUMBER_UNSIGNED;
}
