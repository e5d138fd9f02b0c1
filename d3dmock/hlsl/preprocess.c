#include "hlsl/preprocess.h"

#include "base/hash.h"
#include "hlsl/lexer.h"
#include "resource/host.h"

#include <stdio.h>

enum { MOST_NESTING = 64, MOST_BYTES = 4 << 20 };

struct macro {
    char *name, *body;
    size_t size; /* of the body */
    bool is_expanding;
    UT_hash_handle hh;
};

struct preprocessor {
    struct macro *macros;
    ID3DInclude *include;
    FILE *output;
    size_t bytes_read; /* an include or a macro counts each time */
    unsigned depth;    /* of includes and macros */
    bool is_after_hash;
};

enum branch { BRANCH_TAKEN, BRANCH_SOUGHT, BRANCH_PAST };

struct conditions {
    enum branch branches[MOST_NESTING + 1]; /* the first is the file itself */
    size_t depth;
};

static enum status reading_charge(struct preprocessor *state, size_t size)
{
    state->bytes_read += size;
    return state->bytes_read <= MOST_BYTES
               ? STATUS_OK
               : fail(STATUS_INVALID_VALUE,
                      "with its includes and macros written out, the effect is more than %d MiB",
                      MOST_BYTES >> 20);
}

static struct macro *macro_find(const struct preprocessor *state, struct lexeme name)
{
    struct macro *macro;

    HASH_FIND(hh, state->macros, name.start, (unsigned)name.length, macro);
    return macro;
}

static void macro_free(struct macro *macro)
{
    free(macro->name);
    free(macro->body);
    free(macro);
}

static void macro_undefine(struct preprocessor *state, struct macro *macro)
{
    if (macro) {
        HASH_DEL(state->macros, macro);
        macro_free(macro);
    }
}

static enum status macro_define(struct preprocessor *state, struct lexeme name, struct lexer body)
{
    struct macro *macro = calloc(1, sizeof *macro);

    if (!macro)
        return fail_no_memory();
    macro_undefine(state, macro_find(state, name));
    macro->name = strndup(name.start, name.length);
    macro->size = (size_t)(body.end - body.at);
    macro->body = strndup(body.at, macro->size);
    if (macro->name && macro->body)
        HASH_ADD_KEYPTR(hh, state->macros, macro->name, (unsigned)name.length, macro);
    if (HASH_ADDED(macro))
        return STATUS_OK;
    macro_free(macro);
    return fail_no_memory();
}

static enum status lexeme_expand(struct preprocessor *state, struct lexeme lexeme)
{
    struct macro *macro = macro_find(state, lexeme);
    enum status status = STATUS_OK;

    if (lexeme_is(lexeme, "#") && state->is_after_hash)
        return fail(STATUS_NOT_SUPPORTED, "a macro cannot join words with ## here");
    state->is_after_hash = lexeme_is(lexeme, "#");
    if (!macro || macro->is_expanding)
        return fprintf(state->output, "%.*s\n", (int)lexeme.length, lexeme.start) < 0
                   ? fail_no_memory()
                   : STATUS_OK;
    TRY(reading_charge(state, macro->size));
    if (state->depth == MOST_NESTING)
        return fail(STATUS_INVALID_VALUE, "macros are nested more than %d deep", MOST_NESTING);

    struct lexer body = lexer_open(macro->body, macro->size);
    state->depth++;
    macro->is_expanding = true;
    while (status == STATUS_OK && (lexeme = lexer_next(&body)).length)
        status = lexeme_expand(state, lexeme);
    macro->is_expanding = false;
    state->depth--;
    return status;
}

/* [!] defined NAME, or [!] a number, or [!] a macro that is one. */
static bool term_evaluate(struct preprocessor *state, struct lexer *line, bool *value)
{
    struct lexeme word = lexer_next(line);
    const bool is_negated = lexeme_is(word, "!");

    if (is_negated)
        word = lexer_next(line);
    if (lexeme_is(word, "defined")) {
        word = lexer_next(line);

        const bool is_bracketed = lexeme_is(word, "(");
        *value = (macro_find(state, is_bracketed ? lexer_next(line) : word) != NULL) != is_negated;
        return !is_bracketed || lexeme_is(lexer_next(line), ")");
    }

    const struct macro *macro = macro_find(state, word);
    if (macro) {
        struct lexer body = lexer_open(macro->body, macro->size);

        state->bytes_read += macro->size;
        word = lexer_next(&body);
        if (lexer_next(&body).length)
            return false;
    } else if (word.length && isalpha((unsigned char)*word.start)) {
        word = (struct lexeme){"0", 1};
    }
    *value = is_negated;
    for (size_t i = 0; i < word.length; i++) {
        if (!isdigit((unsigned char)word.start[i]))
            return false;
        if (word.start[i] != '0')
            *value = !is_negated;
    }
    return word.length > 0;
}

static enum status branch_choose(struct preprocessor *state, struct lexeme directive,
                                 struct lexer line, enum branch *branch)
{
    const struct lexer whole = line;
    bool holds = true;

    if (lexeme_is(directive, "ifdef") || lexeme_is(directive, "ifndef"))
        holds = (macro_find(state, lexer_next(&line)) != NULL) == lexeme_is(directive, "ifdef");
    else if (!lexeme_is(directive, "else") &&
             (!term_evaluate(state, &line, &holds) || lexer_next(&line).length))
        return fail(STATUS_NOT_SUPPORTED,
                    "a condition can be one number, macro or defined(NAME) here, not '%.*s'",
                    (int)min_u64((size_t)(whole.end - whole.at), 80), whole.at);
    *branch = holds ? BRANCH_TAKEN : BRANCH_SOUGHT;
    return reading_charge(state, 0);
}

static enum status condition_run(struct preprocessor *state, struct lexeme directive,
                                 struct lexer line, struct conditions *conditions)
{
    enum branch *branch = &conditions->branches[conditions->depth];

    if (directive.start[0] == 'i') {
        if (conditions->depth == MOST_NESTING)
            return fail(STATUS_INVALID_VALUE, "#if is nested more than %d deep", MOST_NESTING);
        conditions->depth++;
        branch[1] = BRANCH_PAST;
        return *branch == BRANCH_TAKEN ? branch_choose(state, directive, line, branch + 1)
                                       : STATUS_OK;
    }
    if (conditions->depth == 0)
        return fail(STATUS_INVALID_VALUE, "#%.*s has no #if", (int)directive.length,
                    directive.start);
    if (lexeme_is(directive, "endif"))
        conditions->depth--;
    else if (*branch == BRANCH_SOUGHT)
        return branch_choose(state, directive, line, branch);
    else
        *branch = BRANCH_PAST;
    return STATUS_OK;
}

static enum status text_run(struct preprocessor *state, const char *text, size_t size);

static enum status include_run(struct preprocessor *state, struct lexer line, const char *parent)
{
    const char *open = lexer_next(&line).start;
    const bool is_system = open < line.end && *open == '<';
    const char *close = open < line.end
                            ? memchr(open + 1, is_system ? '>' : '"', (size_t)(line.end - open - 1))
                            : NULL;
    ID3DInclude *include = state->include;
    const void *text = NULL;
    char name[MAX_PATH];
    UINT size = 0;

    if (!close)
        return fail(STATUS_INVALID_VALUE, "an #include has no file name");
    if (snprintf(name, sizeof name, "%.*s", (int)(close - open - 1), open + 1) >= MAX_PATH)
        return fail(STATUS_INVALID_VALUE, "an #include names more than %d characters",
                    MAX_PATH - 1);
    if (!include || include == D3D_COMPILE_STANDARD_FILE_INCLUDE)
        return fail(STATUS_NOT_FOUND, "including '%s' needs an ID3D10Include", name);
    if (state->depth == MOST_NESTING)
        return fail(STATUS_INVALID_VALUE, "'%s' is included more than %d deep", name, MOST_NESTING);
    if (FAILED(include->lpVtbl->Open(include, is_system ? D3D_INCLUDE_SYSTEM : D3D_INCLUDE_LOCAL,
                                     name, state->depth ? parent : NULL, &text, &size)))
        return fail(STATUS_NOT_FOUND, "the ID3D10Include could not open '%s'", name);

    if (host_watcher)
        host_watcher->included(name, text ? text : "", size);
    state->depth++;
    const enum status status = text_run(state, text ? text : "", size);
    state->depth--;
    include->lpVtbl->Close(include, text);
    return status;
}

static enum status directive_run(struct preprocessor *state, struct lexer line, const char *text,
                                 struct conditions *conditions)
{
    static const char *const conditionals[] = {"if", "ifdef", "ifndef", "elif", "else", "endif"};
    const struct lexeme directive = lexer_next(&line);

    for (size_t i = 0; i < ARRAY_SIZE(conditionals); i++) {
        if (lexeme_is(directive, conditionals[i]))
            return condition_run(state, directive, line, conditions);
    }
    if (conditions->branches[conditions->depth] != BRANCH_TAKEN)
        return STATUS_OK;
    if (lexeme_is(directive, "include"))
        return include_run(state, line, text);
    if (lexeme_is(directive, "error"))
        return fail(STATUS_INVALID_VALUE, "#error%.*s", (int)(line.end - line.at), line.at);

    const struct lexeme name = lexer_next(&line);
    if (lexeme_is(directive, "undef"))
        macro_undefine(state, macro_find(state, name));
    return lexeme_is(directive, "define") ? macro_define(state, name, line) : STATUS_OK;
}

static enum status text_run(struct preprocessor *state, const char *text, size_t size)
{
    struct conditions conditions = {.branches = {BRANCH_TAKEN}};
    struct lexer lexer = lexer_open(text, size);

    TRY(reading_charge(state, (size_t)(lexer.end - lexer.at)));
    while (lexer.at < lexer.end) {
        struct lexer line = lexer_take_line(&lexer);
        struct lexeme lexeme = lexer_next(&line);

        if (lexeme_is(lexeme, "#")) {
            TRY(directive_run(state, line, text, &conditions));
        } else if (conditions.branches[conditions.depth] == BRANCH_TAKEN) {
            for (; lexeme.length; lexeme = lexer_next(&line))
                TRY(lexeme_expand(state, lexeme));
        }
    }
    return conditions.depth ? fail(STATUS_INVALID_VALUE, "an #if has no #endif") : STATUS_OK;
}

enum status hlsl_preprocess(const char *text, size_t size, const D3D_SHADER_MACRO *defines,
                            ID3DInclude *include, char **lexemes)
{
    size_t output_size;
    struct preprocessor state = {.include = include,
                                 .output = open_memstream(lexemes, &output_size)};
    enum status status = STATUS_OK;

    *lexemes = NULL;
    if (!state.output)
        return fail_no_memory();
    for (; status == STATUS_OK && defines && defines->Name; defines++) {
        const char *body = defines->Definition ? defines->Definition : "";

        status = macro_define(&state, (struct lexeme){defines->Name, strlen(defines->Name)},
                              lexer_open(body, strlen(body)));
    }
    if (status == STATUS_OK)
        status = text_run(&state, text, size);
    while (state.macros)
        macro_undefine(&state, state.macros);
    if ((fclose(state.output) != 0 || !*lexemes) && status == STATUS_OK)
        status = fail_no_memory();
    if (status != STATUS_OK)
        free(*lexemes);
    return status;
}
