/* Loads, stores, atomics and conversions between state spaces. */
#include "ptx/lower/access.h"
#include "ptx/lower/family.h"
#include "ptx/lower/names.h"

static const struct operand *address_operand(struct body *body, u32 index)
{
    const struct operand *operand = operand_at(body, index);

    if (operand->kind == OPERAND_NAME)
        return operand;
    if (operand->kind != OPERAND_ADDRESS || operand->count != 1)
        reject(body, "needs an address in brackets");
    return operand->items;
}

/* In a function, a parameter whose address is taken lives in local memory. */
static enum space resolved_space(struct body *body, enum space space)
{
    if (space == SPACE_SHARED)
        body->program->kernel->is_cooperative = true;
    return space == SPACE_PARAMETER && !body->routine->function->is_kernel ? SPACE_LOCAL : space;
}

static struct op access_from_operand(struct body *body, enum space space,
                                     const struct operand *address)
{
    space = resolved_space(body, space);
    if (address->kind == OPERAND_NAME) {
        if (space != SPACE_GENERIC && space != address->name->space)
            reject(body, "uses '%.*s', which is in another state space",
                   TOKEN_TEXT(address->name->token));
        return access_at(body, address->name->space, name_address(body, address->name, 0),
                         address->offset);
    }
    if (address->kind == OPERAND_NUMBER)
        return access_at(body, space, read_operand(body, address, TYPE_U64), 0);
    if (address->kind != OPERAND_REGISTER || address->bits == 1)
        reject(body, "needs a register, a variable or a number as its address");
    return access_at(body, space, address->which, address->offset);
}

struct ordering {
    bool is_strong, acquires, releases;
};

static struct ordering take_ordering(struct body *body)
{
    enum { WEAK, VOLATILE, RELAXED, ACQUIRE, RELEASE, BOTH };
    const int order = take_any(body, "weak volatile relaxed acquire release acq_rel");

    take_all(body, "cta cluster gpu sys mmio");
    return (struct ordering){order > WEAK, order == ACQUIRE || order == BOTH, order >= RELEASE};
}

static void emit_fence_if(struct body *body, bool is_needed)
{
    if (is_needed)
        emit_op(body, OP_fence, NULL, 0);
}

/* Whether the access is to a parameter that is kept in registers or constants. */
static bool is_to_words(struct body *body, const struct operand *address, u32 element_bytes,
                        u32 count)
{
    const struct name *name = address->name;

    if (address->kind != OPERAND_NAME ||
        (name->kind != NAME_WORDS && name->kind != NAME_KERNEL_PARAMETER))
        return false;

    const u64 offset = (u64)address->offset;
    const bool fits =
        range_fits(offset, (u64)element_bytes * count,
                   name->kind == NAME_WORDS ? round_up(name->size, sizeof(u32)) : name->size);

    if (name->kind == NAME_KERNEL_PARAMETER)
        return fits;
    if (!fits || offset % min_u64(element_bytes, sizeof(u32)))
        reject(body, "is misaligned or outside parameter '%.*s'", TOKEN_TEXT(name->token));
    return true;
}

static value read_parameter(struct body *body, const struct name *name, u64 offset, u32 size)
{
    if (name->kind == NAME_KERNEL_PARAMETER)
        return value_known(body->program, VALUE_PARAMETER, size == 8, name->offset + offset);

    const value word = name->first + (u32)(offset / sizeof(u32));

    if (size == 8)
        return EMIT(body, OP_pack_words, word, word + 1);
    return emit_unpack(body, word, (u32)(offset % sizeof(u32) / size), TYPE(TYPE_BITS, size * 8));
}

static void write_parameter(struct body *body, const struct name *name, u64 offset, u32 size,
                            value element)
{
    const value word = name->first + (u32)(offset / sizeof(u32));
    const u64 position = offset % sizeof(u32) * 8;

    if (size < sizeof(u32)) {
        element =
            EMIT(body, OP_select32, EMIT(body, OP_shift_left32, element, constant(body, position)),
                 word, constant(body, low_bits(size * 8) << position));
    }
    for (u32 i = 0; i < divide_up(size, sizeof(u32)); i++)
        emit_move(body, word + i, emit_unpack(body, element, i, TYPE_U32));
}

static void lower_load(struct body *body, unsigned variant UNUSED)
{
    const struct type type = take_type(body, TYPES_DATA);
    const enum space space = take_space(body);
    const u32 count = take_vector_length(body), size = type.bits / 8U;
    const bool is_uncached = take(body, "cv cg");
    const struct ordering ordering = take_ordering(body);
    const struct operand *address = address_operand(body, 1);
    value elements[4];

    take_cache_hints(body);
    if (is_to_words(body, address, size, count)) {
        for (u32 i = 0; i < count; i++)
            elements[i] =
                read_parameter(body, address->name, (u64)address->offset + (u64)i * size, size);
    } else if (address->kind == OPERAND_NAME &&
               address->name->type.kind & (TYPE_TEXTURE | TYPE_SURFACE) && count == 1) {
        /* This is how clang reads the handle of a texture reference. */
        elements[0] = read_operand(body, address, type);
    } else {
        struct op place = access_from_operand(body, space, address);

        place.memory.polls = ordering.is_strong || is_uncached;
        emit_load(body, place, size, count, elements);
    }
    emit_fence_if(body, ordering.acquires);
    write_elements(body, operand_at(body, 0), type, count, elements);
}

static void check_writable(struct body *body, const struct op *place)
{
    if (place->memory.space == SPACE_CONSTANT || place->memory.space == SPACE_PARAMETER)
        reject(body, "writes to read-only memory");
}

static void lower_store(struct body *body, unsigned variant UNUSED)
{
    const struct type type = take_type(body, TYPES_DATA);
    const enum space space = take_space(body);
    const u32 count = take_vector_length(body), size = type.bits / 8U;
    const struct operand *address = address_operand(body, 0);
    value elements[4];

    emit_fence_if(body, take_ordering(body).releases);
    take_cache_hints(body);
    read_elements(body, operand_at(body, 1), type, count, elements);
    if (is_to_words(body, address, size, count) && address->name->kind == NAME_WORDS) {
        for (u32 i = 0; i < count; i++)
            write_parameter(body, address->name, (u64)address->offset + (u64)i * size, size,
                            elements[i]);
        return;
    }

    const struct op place = access_from_operand(body, space, address);

    check_writable(body, &place);
    emit_store(body, place, size, count, elements);
}

/* Each element of a vector is atomic by itself, as documented. */
static void lower_atomic(struct body *body, unsigned has_result)
{
    const struct type type = take_type(body, TYPES_DATA);
    const u32 count = take_vector_length(body);
    struct op place =
        access_from_operand(body, take_space(body), address_operand(body, has_result));
    value elements[4];

    emit_fence_if(body, take_ordering(body).releases);
    take_combiner(body, type, &place.memory.combiner, &place.memory.number);
    take(body, "noftz");
    take_cache_hints(body);
    check_writable(body, &place);
    read_elements(body, operand_at(body, has_result + 1), type, count, elements);
    for (u32 i = 0; i < count; i++) {
        const bool compares = place.memory.combiner == COMBINE_COMPARE_EXCHANGE;

        elements[i] = emit_atomic(body, place, type, elements[i],
                                  compares ? read_at(body, has_result + 2, type) : elements[i]);
        place.memory.offset = (s64)((u64)place.memory.offset + type.bits / 8U);
    }
    if (has_result)
        write_elements(body, operand_at(body, 0), type, count, elements);
}

static value window_of(struct body *body, enum space space, value model)
{
    return constant_like(body, model, window_address(body->program->kernel->first_window, space));
}

/* Global and constant addresses are generic ones already. */
static void lower_address_conversion(struct body *body, unsigned variant UNUSED)
{
    const bool leaves_generic = take(body, "to");
    const enum space space = resolved_space(body, take_space(body));
    const struct type type = take_type(body, TYPE_UNSIGNED);
    value address = read_at(body, 1, type);

    if (space > SPACE_CONSTANT && leaves_generic)
        address = EMIT_SIZED(body, subtract, address, window_of(body, space, address));
    else if (space > SPACE_CONSTANT)
        address = EMIT_SIZED(body, add, address, window_of(body, space, address));
    write_result(body, type, address);
}

static value emit_is_within(struct body *body, value address, value start, u64 size)
{
    return emit_less(body, EMIT_SIZED(body, subtract, address, start),
                     constant_like(body, address, size), false);
}

static value emit_is_constant(struct body *body, value address)
{
    const struct ptx_module *module = body->program->module;
    value holds = constant(body, 0);

    program_spend(body->program, module->symbols.count);
    for (u32 i = 0; i < module->symbols.count; i++) {
        const struct ptx_symbol *symbol = &module->symbols.items[i];

        if (symbol->kind == PTX_SYMBOL_CONSTANT)
            holds =
                EMIT(body, OP_or32, holds,
                     emit_is_within(body, address, constant_like(body, address, symbol->address),
                                    symbol->size));
    }
    return holds;
}

static void lower_space_test(struct body *body, unsigned variant UNUSED)
{
    const enum space space = take_space(body);
    const value address =
        read_at(body, 1, body->program->module->has_wide_addresses ? TYPE_U64 : TYPE_U32);
    value holds;

    if (space > SPACE_CONSTANT) {
        holds = emit_is_within(body, address, window_of(body, space, address), WINDOW_BYTES);
    } else if (space == SPACE_CONSTANT) {
        holds = emit_is_constant(body, address);
    } else {
        const value is_private = emit_is_within(
            body, address, window_of(body, SPACE_SHARED, address), (u64)2 * WINDOW_BYTES);

        holds = emit_not(body, EMIT(body, OP_or32, is_private, emit_is_constant(body, address)));
    }
    write_result(body, TYPE_PRED, holds);
}

const struct mnemonic memory_mnemonics[] = {
    {"ld", lower_load, 0},
    {"ldu", lower_load, 0},
    {"st", lower_store, 0},
    {"atom", lower_atomic, true},
    {"red", lower_atomic, false},
    {"cvta", lower_address_conversion, 0},
    {"isspacep", lower_space_test, 0},
    {0},
};
