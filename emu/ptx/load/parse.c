/* Reads the statements that stand outside functions. */
#include "ptx/load/fatbin.h"
#include "ptx/load/initializer.h"

#include <stdlib.h>

enum { NEWEST_MAJOR_VERSION = 9, MAX_THREADS = 1024, MAX_CONSTANT_BYTES = 65536 };

struct loading {
    struct ptx_module *module;
    const void *image;
    size_t size;
};

static void read_version(struct lexer *lexer)
{
    lexer_take(lexer);
    if (lexer->token.kind != TOKEN_NUMBER)
        lexer_fail_expected(lexer, "a version number");

    const struct token token = lexer_take(lexer);
    char *end;
    const unsigned long major = strtoul(token.text, &end, 10);

    if (major < 1 || major > NEWEST_MAJOR_VERSION)
        arena_give_up(lexer->arena,
                      fail(STATUS_UNSUPPORTED_PTX_VERSION,
                           "PTX line %u: version %.*s is outside the supported 1.x to %d.x",
                           token.line, TOKEN_TEXT(token), NEWEST_MAJOR_VERSION));
    if (*end != '.')
        lexer_fail_at(lexer, token.line, "'%.*s' is not a version number", TOKEN_TEXT(token));
}

static void read_target(struct lexer *lexer, struct ptx_module *module)
{
    do {
        const struct token name = lexer_expect_name(lexer);

        if (strncmp(name.text, "sm_", 3) == 0 || strncmp(name.text, "compute_", 8) == 0)
            module->target = (u32)strtoul(strchr(name.text, '_') + 1, NULL, 10);
        else if (token_is(&name, "debug"))
            module->is_debug = true;
        else if (!token_is(&name, "texmode_unified") && !token_is(&name, "map_f64_to_f32"))
            lexer_fail_at(lexer, name.line, "target '%.*s' is not supported", TOKEN_TEXT(name));
    } while (lexer_accept(lexer, ','));
}

static void read_address_size(struct lexer *lexer, struct ptx_module *module)
{
    const u32 line = lexer->token.line;
    const s64 bits = lexer_integer(lexer);

    if (bits != 32 && bits != 64)
        lexer_fail_at(lexer, line, "the address size must be 32 or 64");
    module->has_wide_addresses = bits == 64;
}

static bool is_toolkit_header(const char *path)
{
    return strstr(path, "-linux/include/") || strstr(path, "/cuda/include/") ||
           strstr(path, "/cuda/cuemu_");
}

/* Either "path" or "directory" "name". */
static void read_file(struct lexer *lexer, struct ptx_module *module)
{
    const u32 line = lexer->token.line, number = lexer_count(lexer, "a file number", UINT32_MAX);
    LIST(char) path = {0};

    if (lexer->token.kind != TOKEN_STRING)
        lexer_fail_expected(lexer, "a file name");
    while (lexer->token.kind == TOKEN_STRING) {
        const struct token part = lexer_take(lexer);

        if (part.text[0] == '/')
            path.count = 0;
        else if (path.count)
            *APPEND(lexer->arena, path) = '/';
        for (u32 i = 0; i < part.length; i++) {
            i += part.text[i] == '\\' && part.text[i + 1] == '\\';
            *APPEND(lexer->arena, path) = part.text[i];
        }
    }
    *APPEND(lexer->arena, path) = '\0';
    *APPEND(lexer->arena, module->files) =
        (struct source_file){number, path.items, is_toolkit_header(path.items)};
    lexer_skip_line(lexer, line);
}

static u32 read_block_shape(struct lexer *lexer, u32 shape[3])
{
    shape[0] = shape[1] = shape[2] = 1;
    for (int axis = 0; axis < 3 && (axis == 0 || lexer_accept(lexer, ',')); axis++)
        shape[axis] = lexer_count(lexer, "a block dimension", 2 * MAX_THREADS - 1);
    return (u32)min_u64((u64)shape[0] * shape[1] * shape[2], MAX_THREADS);
}

/* Only two of the directives between a header and its body change what may be launched. */
static void read_tuning(struct lexer *lexer, struct function *function)
{
    u32 shape[3];

    while (lexer->token.kind == TOKEN_DIRECTIVE) {
        enum space space;

        if (space_from_token(&lexer->token, &space) || token_is(&lexer->token, "func") ||
            token_is(&lexer->token, "entry"))
            return;
        if (lexer_accept_directive(lexer, "maxntid")) {
            function->max_threads = read_block_shape(lexer, shape);
        } else if (lexer_accept_directive(lexer, "reqntid")) {
            read_block_shape(lexer, function->required_threads);
        } else if (lexer_accept_directive(lexer, "pragma")) {
            lexer_skip_statement(lexer);
        } else {
            lexer_take(lexer);
            while (lexer->token.kind == TOKEN_NUMBER || lexer_sees(lexer, ','))
                lexer_take(lexer);
        }
    }
}

static struct function *declare_function(struct ptx_module *module, const struct token *name)
{
    struct arena *arena = &module->arena;
    struct function *function = module_find_function(module, name->text, name->length);

    if (!function) {
        function = NEW(arena, struct function);
        function->name = arena_string(arena, name->text, name->length);
        function->number = module->functions.count;
        *APPEND(arena, module->functions) = function;
        HASH_ADD_KEYPTR(hh, module->functions_by_name, function->name, name->length, function);
    }
    return function;
}

static void read_function(struct lexer *lexer, struct ptx_module *module, bool is_kernel)
{
    declaration_list parameters = {0}, results = {0};

    if (!is_kernel)
        parameters_read(lexer, &results);

    const struct token name = lexer_expect_name(lexer);
    struct function *function = declare_function(module, &name);

    parameters_read(lexer, &parameters);
    read_tuning(lexer, function);
    if (!function->body) {
        function->is_kernel = is_kernel;
        function->parameters = parameters;
        function->results = results;
    }
    if (!lexer_sees(lexer, '{')) {
        /* Compilers of the 1.x age left out the semicolon. */
        if (!lexer_accept(lexer, ';') && lexer->token.kind != TOKEN_DIRECTIVE)
            lexer_fail_expected(lexer, "'{' or ';'");
        return;
    }
    if (function->body)
        lexer_fail_at(lexer, name.line, "'%.*s' is defined twice", TOKEN_TEXT(name));
    function->body = lexer->token.text;
    function->body_line = lexer->token.line;
    function->body_length = (u32)(lexer_skip_braces(lexer) - function->body);
}

static void read_alias(struct lexer *lexer, struct ptx_module *module)
{
    const struct token alias = lexer_expect_name(lexer);

    lexer_expect(lexer, ',');

    const struct token name = lexer_expect_name(lexer);
    struct function *function = declare_function(module, &name);

    declare_function(module, &alias)->alias_of = function;
    lexer_expect(lexer, ';');
}

static void read_variable(struct lexer *lexer, struct ptx_module *module,
                          const struct declaration *declaration, bool is_extern)
{
    struct arena *arena = &module->arena;
    const struct token *name = &declaration->name;
    struct variable *variable = module_find_variable(module, name);

    if (declaration->space == SPACE_PARAMETER || declaration->space == SPACE_REGISTER)
        lexer_fail_at(lexer, name->line, "'%.*s' must be declared in a function",
                      TOKEN_TEXT(*name));
    if (variable && is_extern)
        return;
    if (variable && !variable->is_extern)
        lexer_fail_at(lexer, name->line, "'%.*s' is defined twice", TOKEN_TEXT(*name));
    if (!variable) {
        variable = NEW(arena, struct variable);
        HASH_ADD_KEYPTR(hh, module->variables_by_name, name->text, name->length, variable);
    }
    variable->declaration = *declaration;
    variable->is_extern = is_extern;
    if (is_extern || !lexer_accept(lexer, '='))
        return;
    if (declaration->type.kind & (TYPE_TEXTURE | TYPE_SURFACE))
        lexer_skip_braces(lexer);
    else
        initializer_read(lexer, variable);
}

static void read_definition(struct lexer *lexer, struct ptx_module *module)
{
    const bool is_extern = lexer_accept_directive(lexer, "extern");
    struct declaration declaration;

    if (!lexer_accept_directive(lexer, "visible") && !lexer_accept_directive(lexer, "weak"))
        lexer_accept_directive(lexer, "common");
    if (lexer_accept_directive(lexer, "entry")) {
        read_function(lexer, module, true);
    } else if (lexer_accept_directive(lexer, "func")) {
        read_function(lexer, module, false);
    } else if (declaration_start(lexer, &declaration)) {
        do {
            declaration_name(lexer, &declaration);
            read_variable(lexer, module, &declaration, is_extern);
        } while (lexer_accept(lexer, ','));
        lexer_expect(lexer, ';');
    } else {
        lexer_fail_expected(lexer, "a declaration");
    }
}

static void read_statement(struct lexer *lexer, struct ptx_module *module)
{
    const u32 line = lexer->token.line;

    if (lexer_accept_directive(lexer, "target")) {
        read_target(lexer, module);
    } else if (lexer_accept_directive(lexer, "address_size")) {
        read_address_size(lexer, module);
    } else if (lexer_accept_directive(lexer, "file")) {
        read_file(lexer, module);
    } else if (lexer_accept_directive(lexer, "section")) {
        lexer_take(lexer);
        lexer_skip_braces(lexer);
    } else if (lexer_accept_directive(lexer, "pragma")) {
        lexer_skip_statement(lexer);
    } else if (lexer_accept_directive(lexer, "alias")) {
        read_alias(lexer, module);
    } else if (lexer_accept_directive(lexer, "loc") || lexer_sees(lexer, '@')) { /* or @@DWARF */
        lexer_skip_line(lexer, line);
    } else if (!lexer_accept(lexer, ';')) {
        read_definition(lexer, module);
    }
}

static enum ptx_symbol_kind symbol_kind(const struct declaration *declaration)
{
    if (declaration->type.kind == TYPE_TEXTURE)
        return PTX_SYMBOL_TEXTURE;
    if (declaration->type.kind == TYPE_SURFACE)
        return PTX_SYMBOL_SURFACE;
    if (declaration->space == SPACE_CONSTANT)
        return PTX_SYMBOL_CONSTANT;
    return declaration->is_managed ? PTX_SYMBOL_MANAGED : PTX_SYMBOL_GLOBAL;
}

static void list_symbols(const struct lexer *lexer, struct ptx_module *module)
{
    u64 constant_bytes = 0;

    for (struct variable *variable = module->variables_by_name; variable;
         variable = variable->hh.next) {
        const struct declaration *declaration = &variable->declaration;

        if (!variable_has_symbol(variable))
            continue;
        if (declaration->space == SPACE_CONSTANT)
            constant_bytes += declaration->size;
        if (constant_bytes > MAX_CONSTANT_BYTES)
            lexer_fail_at(lexer, declaration->name.line,
                          "with '%.*s', constant variables take more than the limit of 64 KiB",
                          TOKEN_TEXT(declaration->name));
        variable->symbol = module->symbols.count;
        *APPEND(&module->arena, module->symbols) = (struct ptx_symbol){
            .name = arena_string(&module->arena, declaration->name.text, declaration->name.length),
            .kind = symbol_kind(declaration),
            .size = max_u64(declaration->size, 1),
            .alignment = declaration->alignment,
        };
    }
}

static void load(void *context)
{
    const struct loading *loading = context;
    struct ptx_module *module = loading->module;
    const char *text = text_from_image(&module->arena, loading->image, loading->size);
    struct lexer lexer;

    if (!strstr(text, ".version"))
        arena_give_up(
            &module->arena,
            fail(STATUS_INVALID_IMAGE,
                 "the module image is neither a fatbin nor PTX, which starts with .version"));
    lexer_start(&lexer, &module->arena, text, 1);
    if (lexer.token.kind != TOKEN_DIRECTIVE || !token_is(&lexer.token, "version"))
        lexer_fail_expected(&lexer, "'.version' at the start of PTX");
    read_version(&lexer);
    if (lexer.token.kind != TOKEN_DIRECTIVE || !token_is(&lexer.token, "target"))
        lexer_fail_expected(&lexer, "'.target' after the version");
    while (lexer.token.kind != TOKEN_END)
        read_statement(&lexer, module);
    if (module->files.count)
        qsort(module->files.items, module->files.count, sizeof *module->files.items,
              source_file_compare);
    list_symbols(&lexer, module);
    initializer_check(&lexer, module);
}

enum status ptx_module_load(const void *image, size_t size, struct ptx_module **module)
{
    struct loading loading = {calloc(1, sizeof **module), image, size};

    if (!loading.module)
        return fail_no_memory();

    struct arena *arena = &loading.module->arena;
    const enum status status = arena_attempt(arena, arena, load, &loading);

    if (status == STATUS_OK)
        *module = loading.module;
    else
        ptx_module_free(loading.module);
    return status;
}
