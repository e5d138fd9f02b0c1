/* Texture and surface instructions. */
#include "ptx/lower/access.h"
#include "ptx/lower/family.h"

#include "texture/texture.h"

/* A handle and its coordinates, as in [handle, {layer, x, y}]. */
struct position {
    enum texture_geometry geometry;
    u32 dimensions;
    bool has_layer;
    value handle, layer, coordinates[3];
};

static value read_handle(struct body *body, const struct operand *bracket, u32 item_count)
{
    if (bracket->kind != OPERAND_ADDRESS || bracket->count != item_count)
        reject(body, "needs [handle%s]; separate samplers are not supported",
               item_count > 1 ? ", coordinates" : "");

    const struct operand *handle = bracket->items;

    if (handle->kind == OPERAND_REGISTER && handle->bits == 32)
        return emit_resize(body, handle->which, true, false);
    return read_operand(body, handle, TYPE_U64);
}

/* Vectors are padded to two or four items, and old PTX always has four. */
static void read_vector(struct body *body, const struct operand *vector, u32 skipped, u32 count,
                        struct type type, value *values)
{
    const struct operand *items =
        items_of(body, vector, (u32)max_u64(vector->count, skipped + count));

    for (u32 i = 0; i < count; i++)
        values[i] = read_operand(body, &items[skipped + i], type);
}

static struct position read_position(struct body *body, u32 index, struct type type,
                                     const char *geometries)
{
    static const u32 dimensions[] = {1, 2, 3, 1, 2, 3, 3};
    const struct operand *bracket = operand_at(body, index);
    const value zero = constant(body, 0);
    struct position position = {
        .geometry = take_one(body, geometries), .layer = zero, .coordinates = {zero, zero, zero}};

    position.dimensions = dimensions[position.geometry];
    position.has_layer =
        position.geometry >= TEXTURE_LAYERED_1D && position.geometry != TEXTURE_CUBE;
    position.handle = read_handle(body, bracket, 2);
    read_vector(body, &bracket->items[1], 0, position.has_layer, TYPE_U32, &position.layer);
    read_vector(body, &bracket->items[1], position.has_layer, position.dimensions, type,
                position.coordinates);
    return position;
}

static void pass_vector(struct body *body, u32 index, u32 count, struct type type,
                        u32 first_argument)
{
    value values[3];

    read_vector(body, operand_at(body, index), 0, count, type, values);
    for (u32 i = 0; i < count; i++)
        emit_move(body, argument_register(body, first_argument + i), values[i]);
}

static void write_texel(struct body *body, struct type type, value *channels)
{
    const struct operand *texel = operand_at(body, 0);
    const u32 parts = part_count(type);

    take_one(body, parts == 2 ? "v2" : "v4");
    for (u32 i = 0; parts == 2 && i < 2; i++)
        channels[i] = emit_pack(body, channels + (size_t)2 * i, 2, 16);
    write_elements(body, texel, type, 4 / parts, channels);
    if (texel->partner) /* nothing is sparse, so every texel is resident */
        write_operand(body, texel->partner, TYPE_PRED, constant(body, UINT32_MAX));
}

static void lower_fetch(struct body *body, unsigned is_gather)
{
    enum { BASE, LEVEL, GRADIENTS };
    const struct type type = take_type(body, TYPES_INTEGER | TYPE_FLOAT | TYPE_HALF | TYPE_PACKED);
    const struct type coordinate_type = take_one(body, "f32 s32") ? TYPE_S32 : TYPE_F32;
    const struct position position =
        read_position(body, 1, coordinate_type, "1d 2d 3d a1d a2d cube acube");
    const int detail = is_gather ? BASE : take_any(body, "base level grad");
    struct texture_form form = {
        .geometry = (uint8_t)position.geometry,
        .dimensions = (uint8_t)position.dimensions,
        .gather_channel = (uint8_t)(is_gather ? take_one(body, "r g b a") : 0),
        .integer_coordinates = is_signed(coordinate_type),
        .is_gather = is_gather,
        .half_results = type.kind & TYPE_HALF,
        .has_layer = position.has_layer,
        .has_level = detail == LEVEL,
        .has_gradients = detail == GRADIENTS,
    };
    u32 next = 2;
    const value level = form.has_level ? read_at(body, next++, coordinate_type) : constant(body, 0);
    value channels[4];

    for (u32 i = 0; form.has_gradients && i < 2; i++)
        pass_vector(body, next++, form.dimensions, TYPE_F32, GRADIENT_ARGUMENTS + 3 * i);
    form.has_offsets = next < body->operand_count && body->operands[next].kind == OPERAND_LIST;
    if (form.has_offsets)
        pass_vector(body, next++, form.dimensions, TYPE_S32, OFFSET_ARGUMENTS);
    if (next < body->operand_count)
        reject(body, "is not supported with a depth comparison");

    struct op *op =
        emit_op(body, OP_texture,
                VALUES(position.handle, position.coordinates[0], position.coordinates[1],
                       position.coordinates[2], position.layer, level));

    op->texture = form;
    for (u32 i = 0; i < 4; i++)
        channels[i] = add_output(body, op, false);
    write_texel(body, type, channels);
}

static void lower_query(struct body *body, unsigned is_surface)
{
    const value handle = read_handle(body, operand_at(body, 1), 1);
    const value level = take(body, "level") ? read_at(body, 2, TYPE_U32) : constant(body, 0);
    struct op *op = emit_op(body, OP_texture_query, VALUES(handle, level));

    op->texture.is_surface = is_surface;
    op->texture.property = (uint8_t)take_one(body, "width height depth");
    write_result(body, take_type(body, TYPE_BITS), add_output(body, op, false));
}

static struct op surface_access(struct body *body, u32 index)
{
    const struct position position = read_position(body, index, TYPE_S32, "1d 2d 3d a1d a2d");
    const int boundary = take_any(body, "trap clamp zero");
    struct op place = access_at(body, SPACE_SURFACE, position.handle, 0);

    place.in[INPUT_INDEX] = position.coordinates[0];
    for (u32 i = INPUT_DATA; i < INPUT_ROW; i++)
        place.in[i] = constant(body, 0);
    place.in[INPUT_ROW] = position.coordinates[1];
    place.in[INPUT_SLICE] = position.has_layer ? position.layer : position.coordinates[2];
    place.input_count = MAX_INPUTS;
    place.memory.is_layered = position.has_layer;
    place.memory.boundary = (uint8_t)(boundary < 0 ? BOUNDARY_TRAP : boundary);
    take_cache_hints(body);
    return place;
}

static void lower_surface_load(struct body *body, unsigned variant UNUSED)
{
    const struct type type = take_type(body, TYPE_BITS);
    const u32 count = take_vector_length(body);
    value elements[4];

    take_one(body, "b");
    emit_load(body, surface_access(body, 1), type.bits / 8U, count, elements);
    write_elements(body, operand_at(body, 0), type, count, elements);
}

static void lower_surface_store(struct body *body, unsigned variant UNUSED)
{
    const struct type type = take_type(body, TYPE_BITS);
    const u32 count = take_vector_length(body);
    const bool is_formatted = take_one(body, type.bits == 32 ? "b p" : "b");
    value elements[4];

    read_elements(body, operand_at(body, 1), type, count, elements);
    emit_store(body, surface_access(body, 0), type.bits / 8U, count, elements);
    if (is_formatted)
        last_op(body)->code = OP_formatted_store;
}

static void lower_surface_reduction(struct body *body, unsigned variant UNUSED)
{
    const struct type type = take_type(body, TYPE_BITS | TYPES_INTEGER);
    struct op place = surface_access(body, 0);
    value operand;

    if (take_one(body, "b p"))
        place.memory.scale = type.bits / 8U;
    take_combiner(body, type, &place.memory.combiner, &place.memory.number);
    read_elements(body, operand_at(body, 1), type, 1, &operand);
    emit_atomic(body, place, type, operand, operand);
}

const struct mnemonic image_mnemonics[] = {
    {"tex", lower_fetch, false},           {"tld4", lower_fetch, true},
    {"txq", lower_query, false},           {"suq", lower_query, true},
    {"suld", lower_surface_load, 0},       {"sust", lower_surface_store, 0},
    {"sured", lower_surface_reduction, 0}, {0},
};
