/* The video instructions, which work on chosen bytes and half-words with room to spare. */
#include "ptx/lower/family.h"
#include "ptx/lower/relation.h"

enum operation {
    ADD,
    SUBTRACT,
    DIFFERENCE,
    MINIMUM,
    MAXIMUM,
    AVERAGE,
    COMPARE,
    SHIFT_LEFT,
    SHIFT_RIGHT
};

/* A variant is an operation plus this times the number of elements. */
enum { ELEMENTS = 16 };

struct video {
    enum operation operation;
    struct type result, inputs[2];
    unsigned relation;
    bool saturates, wraps;
};

static struct video take_video(struct body *body, enum operation operation)
{
    struct video video = {.operation = operation, .result = TYPE_U32};

    if (operation != COMPARE)
        video.result = take_type(body, TYPES_INTEGER);
    for (u32 i = 0; i < 2; i++)
        video.inputs[i] = take_type(body, TYPES_INTEGER);
    video.saturates = take(body, "sat");
    if (operation == COMPARE)
        video.relation = take_relation(body);
    if (operation >= SHIFT_LEFT)
        video.wraps = take_one(body, "clamp wrap");
    return video;
}

static struct operand without_decoration(struct body *body, u32 index)
{
    struct operand operand = *operand_at(body, index);

    operand.selector = (struct token){0};
    operand.is_negated = false;
    return operand;
}

static value read_whole(struct body *body, u32 index)
{
    const struct operand operand = without_decoration(body, index);

    return read_operand(body, &operand, TYPE_U32);
}

static void write_whole(struct body *body, value result)
{
    const struct operand operand = without_decoration(body, 0);

    write_operand(body, &operand, TYPE_U32, emit_resize(body, result, false, false));
}

static u32 selector_digit(struct body *body, const struct token *selector, u32 position, u32 limit)
{
    if (position >= selector->length || (u32)(selector->text[position] - '0') >= limit)
        reject(body, "has a selector, .%.*s, that does not suit it", TOKEN_TEXT(*selector));
    return (u32)(selector->text[position] - '0');
}

/* The inputs are signed, and wide enough that nothing overflows. */
static value emit_operation(struct body *body, const struct video *video, value a, value b)
{
    switch (video->operation) {
    case ADD:
        return EMIT_SIZED(body, add, a, b);
    case SUBTRACT:
        return EMIT_SIZED(body, subtract, a, b);
    case DIFFERENCE:
        return emit_abs(body, EMIT_SIZED(body, subtract, a, b));
    case MINIMUM:
        return emit_min(body, a, b, true);
    case MAXIMUM:
        return emit_max(body, a, b, true);
    case AVERAGE: /* a half rounds away from zero */
        a = EMIT(body, OP_add32, a, b);
        b = EMIT(body, OP_at_most_s32, constant(body, 0), a);
        return EMIT(body, OP_shift_right_s32, EMIT(body, OP_subtract32, a, b), constant(body, 1));
    case COMPARE:
        return EMIT_SIZED(body, select, constant_like(body, a, 1), constant_like(body, a, 0),
                          emit_comparison(body, video->relation, TYPE_S32, a, b));
    default:
        b = EMIT(body, video->wraps ? OP_and32 : OP_min_u32, EMIT(body, OP_low_word, b),
                 constant(body, video->wraps ? 31 : 32));
        return EMIT(body, video->operation == SHIFT_LEFT ? OP_shift_left64 : OP_shift_right_s64, a,
                    b);
    }
}

/* ---- One element ---- */

/* The part that .b0 to .b3, .h0 or .h1 selects: its type, and its index. */
static struct type selected_part(struct body *body, u32 operand, struct type type, u32 *index)
{
    const struct token *selector = &operand_at(body, operand)->selector;
    const u32 bits = !selector->text ? 32 : selector->text[0] == 'b' ? 8 : 16;

    *index = selector->text ? selector_digit(body, selector, 1, 32 / bits) : 0;
    return TYPE(type.kind, bits);
}

static value read_selected(struct body *body, u32 operand, struct type type)
{
    u32 index;
    const struct type part = selected_part(body, operand, type, &index);

    return emit_resize(body, emit_unpack(body, read_whole(body, operand), index, part), true,
                       is_signed(type));
}

/*
 * Current GPUs have none of the one-element forms, and the sequences that stand in for them depart
 * from PTX's description. These follow the sequences, as measured on an H100.
 */
static value saturate_single(struct body *body, value result, struct type part)
{
    if (part.bits < 32)
        return emit_min(body, result, wide_constant(body, low_bits(part.bits - is_signed(part))),
                        false);
    return is_signed(part) ? emit_clamp(body, result, true, part)
                           : emit_max(body, result, wide_constant(body, 0), true);
}

static void lower_single(struct body *body, unsigned operation)
{
    const struct video video = take_video(body, operation);
    const int second = take_any(body, "add min max");
    u32 index;
    const struct type part = selected_part(body, 0, video.result, &index);
    value result = emit_operation(body, &video, read_selected(body, 1, video.inputs[0]),
                                  read_selected(body, 2, video.inputs[1]));

    if (video.saturates)
        result = saturate_single(body, result, part);
    if (second >= 0) {
        const struct video then = {.operation = second == 0   ? ADD
                                                : second == 1 ? MINIMUM
                                                              : MAXIMUM};

        result = emit_operation(body, &then, result, read_selected(body, 3, video.result));
    } else if (part.bits < 32) {
        result = EMIT(body, OP_shift_left32, EMIT(body, OP_low_word, result),
                      constant(body, part.bits == 8 ? (u64)index * 8 : 0));
        result = EMIT(body, OP_select32, result, read_whole(body, 3),
                      constant(body, low_bits(part.bits) << index * part.bits));
    }
    write_whole(body, result);
}

/* Those sequences take every whole word as signed. */
static value read_factor(struct body *body, u32 operand, struct type type)
{
    return read_selected(body, operand, operand_at(body, operand)->selector.text ? type : TYPE_S32);
}

static void lower_multiply_add(struct body *body, unsigned variant UNUSED)
{
    const struct video video = take_video(body, ADD);
    const int shift = take_any(body, "shr7 shr15");
    const bool negates_product = operand_at(body, 1)->is_negated != operand_at(body, 2)->is_negated;
    const bool negates_addend = operand_at(body, 3)->is_negated;
    const bool with_sign = is_signed(video.inputs[0]) || is_signed(video.inputs[1]) ||
                           negates_product || negates_addend;
    const struct type type = with_sign ? TYPE_S32 : TYPE_U32;
    const value product = EMIT(body, OP_multiply64, read_factor(body, 1, video.inputs[0]),
                               read_factor(body, 2, video.inputs[1]));
    value result = wide_constant(body, take(body, "po"));

    result = EMIT(body, negates_product ? OP_subtract64 : OP_add64, result, product);
    result = EMIT(body, negates_addend ? OP_subtract64 : OP_add64, result,
                  read_selected(body, 3, TYPE_S32));
    if (shift >= 0)
        result = EMIT(body, with_sign ? OP_shift_right_s64 : OP_shift_right_u64, result,
                      constant(body, shift ? 15 : 7));
    write_whole(body, video.saturates ? emit_clamp(body, result, true, type) : result);
}

/* ---- Two or four elements ---- */

/* A selector lists, from the top element down, places among the elements of both inputs. */
static value read_element(struct body *body, u32 side, struct type type, u32 element, u32 count)
{
    const struct token *selector = &operand_at(body, 1 + side)->selector;
    const u32 place = selector->text ? selector_digit(body, selector, count - element, 2 * count)
                                     : side * count + element;

    return emit_unpack(body, read_whole(body, 1 + place / count), place % count,
                       TYPE(type.kind, 32 / count));
}

static u32 written_elements(struct body *body, u32 count)
{
    const struct token *selector = &operand_at(body, 0)->selector;
    u32 mask = selector->text ? 0 : UINT32_MAX;

    for (u32 i = 1; i < selector->length; i++)
        mask |= 1U << selector_digit(body, selector, i, count);
    return mask;
}

static void lower_several(struct body *body, unsigned variant)
{
    const struct video video = take_video(body, variant % ELEMENTS);
    const u32 count = variant / ELEMENTS, written = written_elements(body, count);
    const struct type part = TYPE(video.result.kind, 32 / count);
    const value third = read_whole(body, 3);
    value parts[4], sum = third;

    for (u32 i = 0; i < count; i++) {
        if (!(written >> i & 1)) {
            parts[i] = emit_unpack(body, third, i, part);
            continue;
        }
        parts[i] = emit_operation(body, &video, read_element(body, 0, video.inputs[0], i, count),
                                  read_element(body, 1, video.inputs[1], i, count));
        if (video.saturates)
            parts[i] = emit_clamp(body, parts[i], true, part);
        sum = EMIT(body, OP_add32, sum, parts[i]);
    }
    write_whole(body, take(body, "add") ? sum : emit_pack(body, parts, count, part.bits));
}

#define SEVERAL(name, operation)                          \
    {name "2", lower_several, 2 * ELEMENTS + operation},  \
    {                                                     \
        name "4", lower_several, 4 * ELEMENTS + operation \
    }
#define ALL_SIZES(name, operation) {name, lower_single, operation}, SEVERAL(name, operation)

const struct mnemonic video_mnemonics[] = {
    ALL_SIZES("vadd", ADD),
    ALL_SIZES("vsub", SUBTRACT),
    ALL_SIZES("vabsdiff", DIFFERENCE),
    ALL_SIZES("vmin", MINIMUM),
    ALL_SIZES("vmax", MAXIMUM),
    ALL_SIZES("vset", COMPARE),
    SEVERAL("vavrg", AVERAGE),
    {"vshl", lower_single, SHIFT_LEFT},
    {"vshr", lower_single, SHIFT_RIGHT},
    {"vmad", lower_multiply_add, 0},
    {0},
};
