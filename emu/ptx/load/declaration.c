#include "ptx/load/declaration.h"

#include "ptx/code/scalar.h"

enum { MAX_REGISTER_RANGE = 1 << 24, MAX_ALIGNMENT = 1 << 20 };

bool type_from_token(const struct token *token, struct type *type)
{
    static const struct {
        char name[8];
        struct type type;
    } types[] = {
        {"u32", {TYPE_UNSIGNED, 32}},
        {"s32", {TYPE_SIGNED, 32}},
        {"f32", {TYPE_FLOAT, 32}},
        {"b32", {TYPE_BITS, 32}},
        {"u64", {TYPE_UNSIGNED, 64}},
        {"s64", {TYPE_SIGNED, 64}},
        {"f64", {TYPE_FLOAT, 64}},
        {"b64", {TYPE_BITS, 64}},
        {"u16", {TYPE_UNSIGNED, 16}},
        {"s16", {TYPE_SIGNED, 16}},
        {"f16", {TYPE_HALF, 16}},
        {"b16", {TYPE_BITS, 16}},
        {"u8", {TYPE_UNSIGNED, 8}},
        {"s8", {TYPE_SIGNED, 8}},
        {"b8", {TYPE_BITS, 8}},
        {"pred", {TYPE_PREDICATE, 1}},
        {"f16x2", {TYPE_HALF | TYPE_PACKED, 32}},
        {"bf16", {TYPE_BFLOAT, 16}},
        {"bf16x2", {TYPE_BFLOAT | TYPE_PACKED, 32}},
        {"u16x2", {TYPE_UNSIGNED | TYPE_PACKED, 32}},
        {"s16x2", {TYPE_SIGNED | TYPE_PACKED, 32}},
        {"tf32", {TYPE_TF32, 32}},
        {"e4m3x2", {TYPE_E4M3 | TYPE_PACKED, 16}},
        {"e5m2x2", {TYPE_E5M2 | TYPE_PACKED, 16}},
        {"texref", {TYPE_TEXTURE, 64}},
        {"surfref", {TYPE_SURFACE, 64}},
    };

    for (size_t i = 0; token->kind == TOKEN_DIRECTIVE && i < ARRAY_SIZE(types); i++) {
        if (token_is(token, types[i].name)) {
            *type = types[i].type;
            return true;
        }
    }
    return false;
}

bool space_from_token(const struct token *token, enum space *space)
{
    static const struct {
        const char *name;
        enum space space;
    } spaces[] = {
        {"reg", SPACE_REGISTER},
        {"global", SPACE_GLOBAL},
        {"const", SPACE_CONSTANT},
        {"param", SPACE_PARAMETER},
        {"param::entry", SPACE_PARAMETER},
        {"param::func", SPACE_PARAMETER},
        {"shared", SPACE_SHARED},
        {"shared::cta", SPACE_SHARED},
        {"local", SPACE_LOCAL},
    };

    for (size_t i = 0; token->kind == TOKEN_DIRECTIVE && i < ARRAY_SIZE(spaces); i++) {
        if (token_is(token, spaces[i].name)) {
            *space = spaces[i].space;
            return true;
        }
    }
    return false;
}

bool bits_from_number(struct number number, struct type type, u64 *bits)
{
    if (number.kind == LITERAL_INTEGER && !(type.kind & TYPE_FLOAT)) {
        *bits = type.kind == TYPE_PREDICATE ? (number.bits ? UINT32_MAX : 0)
                                            : number.bits & low_bits(type.bits);
        return true;
    }

    const f64 value = number.kind == LITERAL_INTEGER ? (f64)(s64)number.bits
                      : number.kind == LITERAL_F32   ? f32_from_bits((u32)number.bits)
                                                     : f64_from_bits(number.bits);

    if (type.bits == 64)
        *bits = bits_from_f64(value);
    else if (type.bits == 32)
        *bits = number.kind == LITERAL_F32 ? number.bits : bits_from_f32((f32)value);
    else if (type.kind == TYPE_HALF)
        *bits = small_float_from_f64(value, FORMAT_F16, ROUND_NEAREST);
    else
        return false;
    return !(type.kind & TYPES_INTEGER);
}

static u32 read_alignment(struct lexer *lexer)
{
    const u32 line = lexer->token.line,
              alignment = lexer_count(lexer, "an alignment", MAX_ALIGNMENT);

    if (bit_count(alignment) != 1)
        lexer_fail_at(lexer, line, "alignment %u is not a power of two", alignment);
    return alignment;
}

/* What a pointer parameter points at is only a hint. */
static void skip_pointer_attributes(struct lexer *lexer)
{
    enum space space;

    if (space_from_token(&lexer->token, &space))
        lexer_take(lexer);
    if (lexer_accept_directive(lexer, "align"))
        read_alignment(lexer);
}

static void read_attribute(struct lexer *lexer, struct declaration *declaration)
{
    if (lexer_accept_directive(lexer, "align")) {
        declaration->alignment = read_alignment(lexer);
    } else if (lexer_accept_directive(lexer, "v2")) {
        declaration->vector_length = 2;
    } else if (lexer_accept_directive(lexer, "v4")) {
        declaration->vector_length = 4;
    } else if (lexer_accept_directive(lexer, "ptr")) {
        skip_pointer_attributes(lexer);
    } else if (lexer_accept_directive(lexer, "attribute")) {
        lexer_expect(lexer, '(');
        if (!lexer_accept_directive(lexer, "managed"))
            lexer_fail_expected(lexer, "'.managed'");
        declaration->is_managed = true;
        lexer_expect(lexer, ')');
    } else if (type_from_token(&lexer->token, &declaration->type)) {
        lexer_take(lexer);
    } else {
        lexer_fail_expected(lexer, "a supported type");
    }
}

bool declaration_start(struct lexer *lexer, struct declaration *declaration)
{
    const bool is_old_texture = lexer_accept_directive(lexer, "tex");

    *declaration = (struct declaration){.space = SPACE_GLOBAL, .vector_length = 1};
    if (!is_old_texture) {
        if (!space_from_token(&lexer->token, &declaration->space))
            return false;
        lexer_take(lexer);
    }
    if (declaration->space == SPACE_CONSTANT && lexer_accept(lexer, '[')) {
        lexer_count(lexer, "a constant bank", 10);
        lexer_expect(lexer, ']');
    }
    while (lexer->token.kind == TOKEN_DIRECTIVE || !declaration->type.bits)
        read_attribute(lexer, declaration);
    if (is_old_texture)
        declaration->type = TYPE(TYPE_TEXTURE, 64);
    if (declaration->type.kind == TYPE_PREDICATE && declaration->space != SPACE_REGISTER)
        lexer_fail_at(lexer, lexer->token.line, "only a register can be a predicate");
    declaration->alignment = (u32)max_u64(
        declaration->alignment, divide_up(declaration->type.bits, 8) * declaration->vector_length);
    return true;
}

void declaration_name(struct lexer *lexer, struct declaration *declaration)
{
    const struct token name = lexer_expect_name(lexer);

    declaration->name = name;
    declaration->size = divide_up(declaration->type.bits, 8) * declaration->vector_length;
    declaration->register_count = declaration->dimension_count = 0;
    if (declaration->space == SPACE_REGISTER) {
        if (lexer_accept(lexer, '<')) {
            declaration->register_count =
                lexer_count(lexer, "a register count", MAX_REGISTER_RANGE);
            lexer_expect(lexer, '>');
        }
        return;
    }
    /* A dimension with no length makes the size 0, but the others must still fit. */
    for (u64 known_size = declaration->size; lexer_accept(lexer, '[');) {
        const u64 length = lexer_sees(lexer, ']') ? 0 : (u64)lexer_integer(lexer);

        if (declaration->dimension_count == ARRAY_SIZE(declaration->dimensions) ||
            length > MAX_VARIABLE_BYTES / known_size)
            lexer_fail_at(lexer, name.line, "array '%.*s' exceeds 64 GiB or 8 dimensions",
                          TOKEN_TEXT(name));
        declaration->dimensions[declaration->dimension_count++] = length;
        declaration->size *= length;
        known_size *= max_u64(length, 1);
        lexer_expect(lexer, ']');
    }
}

void parameters_read(struct lexer *lexer, declaration_list *list)
{
    if (!lexer_accept(lexer, '('))
        return;
    while (!lexer_accept(lexer, ')')) {
        if (list->count)
            lexer_expect(lexer, ',');

        struct declaration *parameter = APPEND(lexer->arena, *list);

        if (!declaration_start(lexer, parameter) ||
            (parameter->space != SPACE_PARAMETER && parameter->space != SPACE_REGISTER))
            lexer_fail_expected(lexer, "a .param or .reg parameter");
        declaration_name(lexer, parameter);
    }
}
