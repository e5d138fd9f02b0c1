#include "ptx/lower/operand.h"

#include "ptx/lower/emit.h"
#include "ptx/lower/names.h"
#include "ptx/lower/special.h"

enum { MAX_NESTING = 2 };

static struct operand *new_items(struct body *body, u32 count)
{
    if (body->item_count + count > MAX_ITEMS)
        reject(body, "has more than %d operands", MAX_ITEMS);
    body->item_count += count;
    return &body->program->operand_items[body->item_count - count];
}

static struct operand register_operand(const struct name *name, u32 element)
{
    return (struct operand){
        .kind = OPERAND_REGISTER, .which = name->first + element, .bits = name->type.bits};
}

static struct operand parse_register(struct body *body, const struct name *name)
{
    struct lexer *lexer = &body->lexer;
    struct operand operand = register_operand(name, 0);

    if (lexer->token.kind == TOKEN_DIRECTIVE && name->count > 1) {
        const struct token element = lexer_take(lexer);
        const char *letters = "xyzwrgba", *letter = strchr(letters, element.text[0]);

        if (element.length != 1 || !letter || (u32)(letter - letters) % 4 >= name->count)
            reject(body, "names no element of '%.*s'", TOKEN_TEXT(name->token));
        return register_operand(name, (u32)(letter - letters) % 4);
    }
    if (lexer->token.kind == TOKEN_DIRECTIVE)
        operand.selector = lexer_take(lexer);
    if (name->count == 1)
        return operand;

    struct operand *items = new_items(body, name->count);

    for (u32 i = 0; i < name->count; i++)
        items[i] = register_operand(name, i);
    return (struct operand){.kind = OPERAND_LIST, .items = items, .count = name->count};
}

static struct operand parse_name(struct body *body)
{
    struct lexer *lexer = &body->lexer;
    const struct token token = lexer_take(lexer);
    const struct name *name = name_find(body, &token);
    struct operand operand = {.kind = OPERAND_NAME, .name = name};

    if (token_is(&token, "_"))
        return (struct operand){.kind = OPERAND_SINK};
    if (!name && !special_parse(body, &token, &operand))
        reject(body, "uses '%.*s', which is not declared or not supported", TOKEN_TEXT(token));
    if (name && name->kind == NAME_REGISTER)
        operand = parse_register(body, name);
    if (operand.kind == OPERAND_NAME && lexer_accept(lexer, '[')) {
        operand.offset = (s64)((u64)lexer_integer(lexer) * (name->type.bits / 8U));
        lexer_expect(lexer, ']');
    } else if (lexer_sees(lexer, '+') || lexer_sees(lexer, '-')) {
        operand.offset = lexer_integer(lexer);
    }
    return operand;
}

static struct operand parse_operand(struct body *body, u32 depth);

static struct operand parse_items(struct body *body, enum operand_kind kind, char closing,
                                  u32 depth)
{
    enum { MAX_LISTED = 256 };
    struct operand items[MAX_LISTED];
    u32 count = 0;

    lexer_take(&body->lexer);
    while (!lexer_accept(&body->lexer, closing)) {
        if (count == MAX_LISTED || depth == MAX_NESTING)
            reject(body, "has a list that is too long or too deeply nested");
        if (count)
            lexer_expect(&body->lexer, ',');
        items[count++] = parse_operand(body, depth + 1);
    }
    return (struct operand){.kind = kind,
                            .items = memcpy(new_items(body, count), items, count * sizeof *items),
                            .count = count};
}

static bool name_follows_sign(const struct lexer *lexer)
{
    struct lexer ahead = *lexer;

    lexer_take(&ahead);
    return ahead.token.kind == TOKEN_NAME;
}

static struct operand parse_operand(struct body *body, u32 depth)
{
    struct lexer *lexer = &body->lexer;

    if (lexer->token.kind == TOKEN_NAME && !token_is(&lexer->token, "WARP_SZ"))
        return parse_name(body);
    if (lexer_sees(lexer, '['))
        return parse_items(body, OPERAND_ADDRESS, ']', depth);
    if (lexer_sees(lexer, '{'))
        return parse_items(body, OPERAND_LIST, '}', depth);
    if (lexer_sees(lexer, '(') && token_is(&body->mnemonic, "call"))
        return parse_items(body, OPERAND_LIST, ')', depth);
    if ((lexer_sees(lexer, '!') || lexer_sees(lexer, '-')) && name_follows_sign(lexer)) {
        const bool is_inverted = lexer_take(lexer).text[0] == '!';
        struct operand operand = parse_name(body);

        operand.is_inverted = is_inverted;
        operand.is_negated = !is_inverted;
        return operand;
    }
    if (lexer_sees(lexer, ';') || lexer_sees(lexer, ','))
        lexer_fail_expected(lexer, "an operand");
    return (struct operand){.kind = OPERAND_NUMBER, .number = lexer_number(lexer)};
}

void operands_parse(struct body *body)
{
    body->operand_count = body->used_operands = body->item_count = 0;
    while (!lexer_accept(&body->lexer, ';')) {
        if (body->operand_count == MAX_OPERANDS)
            reject(body, "has too many operands");
        if (body->operand_count && !lexer_accept(&body->lexer, ','))
            lexer_fail_expected(&body->lexer, "',' or ';'");

        struct operand *operand = &body->operands[body->operand_count++];

        *operand = parse_operand(body, 0);
        if (lexer_accept(&body->lexer, '|')) {
            struct operand *partner = new_items(body, 1);

            *partner = parse_operand(body, 0);
            operand->partner = partner;
        }
    }
}

const struct operand *items_of(struct body *body, const struct operand *operand, u32 count)
{
    if ((operand->kind == OPERAND_LIST ? operand->count : 1) != count)
        reject(body, "needs a vector of %u", count);
    return operand->kind == OPERAND_LIST ? operand->items : operand;
}

static void check_register(const struct body *body, const struct operand *operand, struct type type,
                           bool may_be_wider)
{
    if ((operand->bits == 1) != (type.bits == 1))
        reject(body, "mixes up predicates and other registers");
    if (operand->bits < type.bits || (operand->bits > type.bits && !may_be_wider))
        reject(body, "needs a register of %u bits, but has one of %u", type.bits, operand->bits);
    if (operand->selector.text || operand->is_negated || operand->offset ||
        (operand->is_inverted && type.bits != 1))
        reject(body, "does not allow that form of register operand");
}

static value read_value(struct body *body, const struct operand *operand, struct type type,
                        bool may_be_wider)
{
    const bool wide = type.bits == 64;
    value which = operand->which;
    u64 bits;

    switch (operand->kind) {
    case OPERAND_REGISTER:
        check_register(body, operand, type, may_be_wider);
        if (operand->is_inverted)
            return emit_not(body, which);
        if (operand->bits == type.bits && !is_signed(type))
            return which;
        break;
    case OPERAND_NUMBER:
        if (!bits_from_number(operand->number, type, &bits))
            reject(body, "has a constant that does not suit its type");
        return value_known(body->program, VALUE_CONSTANT, wide,
                           is_signed(type) ? (u64)sign_extend(bits, type.bits) : bits);
    case OPERAND_NAME:
        which = name_address(body, operand->name, operand->offset);
        break;
    case OPERAND_SPECIAL:
        break;
    default:
        reject(body, "needs a register or a constant where it has something else");
    }
    if (type.bits == 1 && operand->kind != OPERAND_REGISTER)
        reject(body, "needs a predicate");
    return emit_extend(body, emit_resize(body, which, wide, false), type);
}

/* A register under 32 bits always holds its value zero-extended. */
static void write_value(struct body *body, const struct operand *operand, struct type type,
                        value result, bool may_be_wider)
{
    if (operand->kind == OPERAND_SINK)
        return;
    if (operand->kind != OPERAND_REGISTER || operand->is_inverted)
        reject(body, "needs a register for its result");
    check_register(body, operand, type, may_be_wider);
    if (operand->bits > type.bits)
        result = emit_resize(body, emit_extend(body, result, type), operand->bits == 64,
                             is_signed(type));
    if (operand->bits > 1)
        result = emit_extend(body, result, TYPE(TYPE_BITS, operand->bits));
    emit_move(body, operand->which, result);
}

value read_operand(struct body *body, const struct operand *operand, struct type type)
{
    return read_value(body, operand, type, false);
}

value read_relaxed(struct body *body, const struct operand *operand, struct type type)
{
    return read_value(body, operand, type, true);
}

void write_operand(struct body *body, const struct operand *operand, struct type type, value result)
{
    write_value(body, operand, type, result, false);
}

void write_relaxed(struct body *body, const struct operand *operand, struct type type, value result)
{
    write_value(body, operand, type, result, true);
}

value read_at(struct body *body, u32 index, struct type type)
{
    return read_operand(body, operand_at(body, index), type);
}

value read_part(struct body *body, u32 index, struct type type, u32 part)
{
    const value whole = read_at(body, index, type);

    return type.kind & TYPE_PACKED ? emit_unpack(body, whole, part, part_type(type)) : whole;
}

void write_result(struct body *body, struct type type, value result)
{
    write_operand(body, operand_at(body, 0), type, result);
}

void read_elements(struct body *body, const struct operand *operand, struct type type, u32 count,
                   value *elements)
{
    const struct operand *items = items_of(body, operand, count);

    for (u32 i = 0; i < count; i++)
        elements[i] =
            read_relaxed(body, &items[i], is_signed(type) ? TYPE(TYPE_BITS, type.bits) : type);
}

void write_elements(struct body *body, const struct operand *operand, struct type type, u32 count,
                    const value *elements)
{
    const struct operand *items = items_of(body, operand, count);

    for (u32 i = 0; i < count; i++)
        write_relaxed(body, &items[i], type, elements[i]);
}
