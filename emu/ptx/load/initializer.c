#include "ptx/load/initializer.h"

struct reading {
    struct lexer *lexer;
    struct variable *variable;
    u64 run_offset;
    LIST(uint8_t) run; /* consecutive plain bytes not yet recorded */
    /* The bytes that one brace group spans at each depth; the last is one element. */
    u64 spans[ARRAY_SIZE(((struct declaration *)0)->dimensions) + 2];
    u32 depth_count;
};

static void end_run(struct reading *reading)
{
    if (reading->run.count) {
        *APPEND(reading->lexer->arena, reading->variable->initializers) = (struct initializer){
            .offset = reading->run_offset, .size = reading->run.count, .bytes = reading->run.items};
    }
    memset(&reading->run, 0, sizeof reading->run);
}

static void read_address(struct lexer *lexer, struct initializer *initializer)
{
    initializer->target = lexer_expect_name(lexer);
    if (token_is(&initializer->target, "generic") && lexer_accept(lexer, '(')) {
        initializer->target = lexer_expect_name(lexer);
        lexer_expect(lexer, ')');
    }
    if (lexer_sees(lexer, '+') || lexer_sees(lexer, '-'))
        initializer->addend = lexer_integer(lexer);
}

static void read_element(struct reading *reading, u64 offset)
{
    struct lexer *lexer = reading->lexer;
    const struct type type = reading->variable->declaration.type;
    struct initializer address = {.offset = offset, .size = type.bits / 8U};
    const u32 line = lexer->token.line;
    u64 bits;

    if (lexer->token.kind == TOKEN_NAME) {
        read_address(lexer, &address);
        *APPEND(lexer->arena, reading->variable->initializers) = address;
        return;
    }
    if (!bits_from_number(lexer_number(lexer), type, &bits))
        lexer_fail_at(lexer, line, "an initial value does not suit its variable's type");
    if (offset != reading->run_offset + reading->run.count) {
        end_run(reading);
        reading->run_offset = offset;
    }
    for (u64 byte = 0; byte < address.size; byte++)
        *APPEND(lexer->arena, reading->run) = (uint8_t)(bits >> 8 * byte);
}

/* 0xff00(name) is one byte of an address, in a packed structure. */
static bool read_masked_address(struct reading *reading, u64 offset)
{
    struct lexer *lexer = reading->lexer;

    if (lexer->token.kind != TOKEN_NUMBER || *lexer->next != '(')
        return false;

    struct initializer byte = {.offset = offset, .size = 1};

    byte.shift = (u32)__builtin_ctzll((u64)lexer_integer(lexer) | F64_SIGN);
    lexer_expect(lexer, '(');
    read_address(lexer, &byte);
    lexer_expect(lexer, ')');
    *APPEND(lexer->arena, reading->variable->initializers) = byte;
    return true;
}

/* Returns the offset after what it read. */
static u64 read_group(struct reading *reading, u32 depth, u64 offset)
{
    struct lexer *lexer = reading->lexer;
    const struct token *name = &reading->variable->declaration.name;
    const u64 span = reading->spans[depth];
    u64 next = offset;

    if (depth == reading->depth_count || !lexer_accept(lexer, '{')) {
        if (!read_masked_address(reading, offset))
            read_element(reading, offset);
        return offset + reading->spans[reading->depth_count];
    }
    while (!lexer_accept(lexer, '}')) {
        if (next != offset)
            lexer_expect(lexer, ',');
        next = read_group(reading, depth + 1, next);
        if (next > (span ? offset + span : MAX_VARIABLE_BYTES))
            lexer_fail_at(lexer, name->line, "'%.*s' has too many initial values",
                          TOKEN_TEXT(*name));
    }
    return max_u64(next, offset + span);
}

void initializer_read(struct lexer *lexer, struct variable *variable)
{
    struct declaration *declaration = &variable->declaration;
    struct reading reading = {.lexer = lexer, .variable = variable};
    u32 depth = declaration->dimension_count + (declaration->vector_length > 1);

    if (!variable_has_symbol(variable))
        lexer_fail_at(lexer, declaration->name.line,
                      "only global and constant variables can have initial values");
    reading.depth_count = depth;
    reading.spans[depth] = declaration->type.bits / 8U;
    while (depth-- > 0) {
        reading.spans[depth] = reading.spans[depth + 1] * (depth < declaration->dimension_count
                                                               ? declaration->dimensions[depth]
                                                               : declaration->vector_length);
    }
    declaration->size = max_u64(declaration->size, read_group(&reading, 0, 0));
    end_run(&reading);
}

void initializer_check(const struct lexer *lexer, struct ptx_module *module)
{
    for (struct variable *variable = module->variables_by_name; variable;
         variable = variable->hh.next) {
        for (u32 i = 0; i < variable->initializers.count; i++) {
            const struct token *name = &variable->initializers.items[i].target;

            if (!name->text)
                continue;

            struct function *function = module_find_function(module, name->text, name->length);
            const struct variable *target = module_find_variable(module, name);

            if (function)
                function->is_address_taken = true;
            else if (!target || !variable_has_symbol(target))
                lexer_fail_at(lexer, name->line,
                              "'%.*s' is not a function, or a global or constant variable",
                              TOKEN_TEXT(*name));
        }
    }
}

static u64 address_of(const struct ptx_module *module, const struct token *name)
{
    const struct function *function = module_find_function(module, name->text, name->length);

    if (function)
        return function_address(function);
    return module->symbols.items[module_find_variable(module, name)->symbol].address;
}

void ptx_module_initialize(struct ptx_module *module)
{
    for (const struct variable *variable = module->variables_by_name; variable;
         variable = variable->hh.next) {
        for (u32 i = 0; i < variable->initializers.count; i++) {
            const struct initializer *part = &variable->initializers.items[i];
            uint8_t *bytes = module->symbols.items[variable->symbol].bytes;

            if (!bytes)
                break;
            bytes += part->offset;
            if (part->bytes) {
                memcpy(bytes, part->bytes, part->size);
            } else {
                const u64 address = address_of(module, &part->target) + (u64)part->addend;

                memcpy(bytes, &(u64){address >> part->shift}, part->size);
            }
        }
    }
}
