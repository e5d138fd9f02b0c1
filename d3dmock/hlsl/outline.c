#include "hlsl/outline.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_SYMBOLS = 1 << 14, MOST_PASSES = 1 << 10, MOST_BYTES_REACHED = 64 << 20 };

struct reader {
    struct outline *outline;
    size_t at;
};

static bool reader_has_more(const struct reader *reader)
{
    return reader->at < reader->outline->word_count;
}

static const char *peek(const struct reader *reader)
{
    return reader_has_more(reader) ? reader->outline->words[reader->at] : "";
}

static const char *take(struct reader *reader)
{
    const char *word = peek(reader);

    reader->at += reader_has_more(reader);
    return word;
}

/* The rest of `word` after the first of `list` that it starts with, or NULL. Spaces divide. */
static const char *prefix_skip(const char *word, const char *list)
{
    for (size_t length; (length = strcspn(list, " ")); list += length + (list[length] == ' ')) {
        if (strncmp(word, list, length) == 0)
            return word + length;
    }
    return NULL;
}

/* In `list`, a word must come before any that it starts with. */
static bool word_is_among(const char *word, const char *list)
{
    const char *rest = prefix_skip(word, list);

    return rest && !*rest;
}

static bool next_is_one_of(const struct reader *reader, const char *marks)
{
    return reader_has_more(reader) && strchr(marks, *peek(reader));
}

static bool accept(struct reader *reader, const char *list)
{
    const bool is_there = word_is_among(peek(reader), list);

    reader->at += is_there;
    return is_there;
}

/* The words that effects add to HLSL may be in any letter case. */
static bool accept_keyword(struct reader *reader, const char *keyword)
{
    const bool is_there = strcasecmp(peek(reader), keyword) == 0;

    reader->at += is_there;
    return is_there;
}

/* Stops before the first of `marks` that is outside any brackets. */
static void skip_to(struct reader *reader, const char *marks)
{
    size_t depth = 0;

    for (; reader_has_more(reader) && (depth || !next_is_one_of(reader, marks)); reader->at++) {
        if (next_is_one_of(reader, "({["))
            depth++;
        else if (depth && next_is_one_of(reader, ")}]"))
            depth--;
    }
}

/* From after an opening bracket to after the closing one. */
static enum status group_read(struct reader *reader, const char *close, struct word_range *inside)
{
    const size_t first = reader->at;

    skip_to(reader, close);
    if (inside)
        *inside = (struct word_range){first, reader->at};
    if (*take(reader) != *close)
        return fail(STATUS_INVALID_VALUE, "a '%s' is missing at the end of the effect", close);
    return STATUS_OK;
}

/* Annotations and template arguments alike. `inside` may be NULL. */
static enum status angles_read(struct reader *reader, struct word_range *inside)
{
    return accept(reader, "<") ? group_read(reader, ">", inside) : STATUS_OK;
}

static struct symbol *symbol_find(const struct outline *outline, const char *name)
{
    struct symbol *symbol;

    HASH_FIND_STR(outline->symbols_by_name, name, symbol);
    return symbol;
}

static enum status symbol_add(struct outline *outline, const struct symbol *read)
{
    if (outline->symbol_count == MOST_SYMBOLS)
        return fail(STATUS_INVALID_VALUE, "the effect declares more than %d names", MOST_SYMBOLS);

    struct symbol *symbol = &outline->symbols[outline->symbol_count++];
    struct symbol *first = symbol_find(outline, read->name);

    *symbol = *read;
    if (first) {
        symbol->overload = first->overload;
        first->overload = symbol;
        return STATUS_OK;
    }
    HASH_ADD_KEYPTR(hh, outline->symbols_by_name, symbol->name, (unsigned)strlen(symbol->name),
                    symbol);
    return HASH_ADDED(symbol) ? STATUS_OK : fail_no_memory();
}

static enum symbol_kind kind_from_type(const char *type)
{
    const char *dimension = prefix_skip(type, "Texture texture");
    const char *size = prefix_skip(type, "bool int uint dword half float double");

    if (dimension && (!*dimension || word_is_among(dimension, "1DArray 1D 2DMSArray 2DMS 2DArray "
                                                              "2D 3D CubeArray Cube CUBE")))
        return SYMBOL_RESOURCE;
    if (size && !*size)
        return SYMBOL_SCALAR;

    const char *columns = size ? prefix_skip(size, "1x 2x 3x 4x") : NULL;
    if (word_is_among(type, "matrix") || (columns && word_is_among(columns, "1 2 3 4")))
        return SYMBOL_MATRIX;
    if (word_is_among(type, "vector") || (size && word_is_among(size, "1 2 3 4")))
        return SYMBOL_VECTOR;
    return word_is_among(type, "Buffer") ? SYMBOL_RESOURCE : SYMBOL_OTHER;
}

static enum status bounds_read(struct reader *reader, struct symbol *symbol)
{
    const char *first = peek(reader);
    const unsigned long count = strtoul(first, NULL, 0);
    struct word_range inside;

    TRY(group_read(reader, "]", &inside));
    if (symbol->kind != SYMBOL_RESOURCE)
        return STATUS_OK;
    if (inside.end - inside.first != 1 || count == 0 ||
        count > RESOURCE_SLOT_COUNT / symbol->element_count)
        return fail(STATUS_NOT_SUPPORTED, "the size of '%.80s' must be a plain number from 1 to %d",
                    symbol->name, RESOURCE_SLOT_COUNT);
    symbol->element_count *= (unsigned)count;
    return STATUS_OK;
}

/* What follows a colon: a semantic, register(...) or packoffset(...). */
static enum status placement_read(struct reader *reader, struct symbol *symbol)
{
    const char *word = take(reader);

    if (!accept(reader, "(")) {
        symbol->semantic = word;
        return STATUS_OK;
    }
    if (next_is_one_of(reader, "tT") && isdigit((unsigned char)peek(reader)[1]))
        symbol->slot = (int)min_u64(strtoul(peek(reader) + 1, NULL, 10), RESOURCE_SLOT_COUNT);
    return group_read(reader, ")", NULL);
}

static enum status variable_read(struct reader *reader, struct symbol symbol)
{
    while (accept(reader, "["))
        TRY(bounds_read(reader, &symbol));
    while (accept(reader, ":"))
        TRY(placement_read(reader, &symbol));
    TRY(angles_read(reader, NULL));
    if (!next_is_one_of(reader, ",;={"))
        return fail(STATUS_INVALID_VALUE, "'%.80s' cannot follow '%.80s' in a declaration",
                    peek(reader), symbol.name);
    symbol.body.first = reader->at;
    skip_to(reader, ",;");
    symbol.body.end = reader->at;
    return symbol_add(reader->outline, &symbol);
}

static enum status function_read(struct reader *reader, const char *name)
{
    struct symbol symbol = {.name = name, .kind = SYMBOL_OTHER, .is_hidden = true};

    TRY(group_read(reader, ")", NULL));
    skip_to(reader, "{;");
    if (accept(reader, "{"))
        TRY(group_read(reader, "}", &symbol.body));
    return symbol_add(reader->outline, &symbol);
}

static enum status declaration_read(struct reader *reader)
{
    struct symbol symbol = {.element_count = 1, .slot = NO_SLOT};

    for (;; reader->at++) {
        if (word_is_among(peek(reader), "static typedef"))
            symbol.is_hidden = true;
        else if (!word_is_among(peek(reader), "const uniform extern shared volatile inline precise "
                                              "row_major column_major snorm unorm unsigned"))
            break;
    }
    if (accept(reader, "struct"))
        return group_read(reader, ";", NULL);

    const struct symbol *alias = symbol_find(reader->outline, peek(reader));
    symbol.kind = kind_from_type(take(reader));
    if (alias && alias->kind != SYMBOL_OTHER) {
        symbol.kind = alias->kind;
        symbol.element_count = alias->element_count;
    }
    TRY(angles_read(reader, NULL));
    do {
        symbol.name = take(reader);
        if (accept(reader, "("))
            return function_read(reader, symbol.name);
        TRY(variable_read(reader, symbol));
    } while (accept(reader, ","));
    return STATUS_OK;
}

/* [NAME] [<annotations>] { */
static enum status block_open(struct reader *reader, const char *what, struct heading *heading)
{
    struct word_range annotations = {0};

    heading->name = next_is_one_of(reader, "<{") ? NULL : take(reader);
    TRY(angles_read(reader, &annotations));
    for (size_t i = annotations.first; i < annotations.end; i++)
        heading->annotation_count += *reader->outline->words[i] == ';';
    if (!accept(reader, "{"))
        return fail(STATUS_INVALID_VALUE, "a %s has '%.80s' where '{' belongs", what, peek(reader));
    return STATUS_OK;
}

/* SetPixelShader(X), or PixelShader = X. Any other state is passed over. */
static enum status state_read(struct reader *reader, struct outline_pass *pass)
{
    static const char *const setters[] = {"SetVertexShader", "SetGeometryShader", "SetPixelShader"};

    for (size_t stage = 0; stage < ARRAY_SIZE(setters); stage++) {
        if (accept_keyword(reader, setters[stage] + strlen("Set")) && accept(reader, "="))
            return group_read(reader, ";", &pass->shaders[stage]);
        if (accept_keyword(reader, setters[stage]) && accept(reader, "("))
            TRY(group_read(reader, ")", &pass->shaders[stage]));
    }
    return group_read(reader, ";", NULL);
}

static enum status pass_read(struct reader *reader)
{
    struct outline *outline = reader->outline;

    if (outline->pass_count == MOST_PASSES)
        return fail(STATUS_INVALID_VALUE, "the effect has more than %d passes", MOST_PASSES);

    struct outline_pass *pass = &outline->passes[outline->pass_count++];
    TRY(block_open(reader, "pass", &pass->heading));
    while (!accept(reader, "}"))
        TRY(state_read(reader, pass));
    return STATUS_OK;
}

static enum status technique_read(struct reader *reader)
{
    struct outline *outline = reader->outline;

    if (outline->technique_count == MOST_PASSES)
        return fail(STATUS_INVALID_VALUE, "the effect has more than %d techniques", MOST_PASSES);

    struct outline_technique *technique = &outline->techniques[outline->technique_count++];
    technique->first_pass = outline->pass_count;
    TRY(block_open(reader, "technique", &technique->heading));
    while (!accept(reader, "}")) {
        if (accept(reader, ";"))
            continue;
        if (!accept_keyword(reader, "pass"))
            return fail(STATUS_INVALID_VALUE, "a technique has '%.80s' where a pass belongs",
                        peek(reader));
        TRY(pass_read(reader));
        technique->pass_count++;
    }
    return STATUS_OK;
}

static enum status item_read(struct reader *reader)
{
    /* The members of a buffer are global variables, so its braces are simply passed over. */
    if (accept(reader, "; } shared"))
        return STATUS_OK;
    if (accept(reader, "cbuffer tbuffer")) {
        skip_to(reader, "{");
        take(reader);
        return STATUS_OK;
    }
    if (accept(reader, "["))
        return group_read(reader, "]", NULL);
    /* One file may also serve Direct3D 9 or 11. */
    if (accept_keyword(reader, "technique") || accept_keyword(reader, "technique11")) {
        TRY(block_open(reader, "technique", &(struct heading){0}));
        return group_read(reader, "}", NULL);
    }
    return accept_keyword(reader, "technique10") ? technique_read(reader)
                                                 : declaration_read(reader);
}

/* The function in each CompileShader(TARGET, FUNCTION(...)). */
static enum status entry_points_check(const struct outline *outline)
{
    enum { FUNCTION = 4 };

    for (size_t i = 0; i + FUNCTION < outline->word_count; i++) {
        const char *const *words = &outline->words[i];

        if (strcmp(*words, "CompileShader") == 0 && *words[FUNCTION - 1] == ',' &&
            isalpha((unsigned char)*words[FUNCTION]) && !symbol_find(outline, words[FUNCTION]))
            return fail(STATUS_INVALID_VALUE, "the entry point '%.80s' is not in the source",
                        words[FUNCTION]);
    }
    return STATUS_OK;
}

static enum status words_split(const char *lexemes, size_t size, struct outline *outline)
{
    char *rest;

    outline->text = strndup(lexemes, size);
    outline->words = calloc(size / 2 + 1, sizeof *outline->words);
    if (!outline->text || !outline->words)
        return fail_no_memory();
    for (char *word = strtok_r(outline->text, "\n", &rest); word;
         word = strtok_r(NULL, "\n", &rest))
        outline->words[outline->word_count++] = word;
    return STATUS_OK;
}

enum status outline_read(const char *lexemes, size_t size, struct outline *outline)
{
    struct reader reader = {outline, 0};

    *outline = (struct outline){.symbols = calloc(MOST_SYMBOLS, sizeof *outline->symbols),
                                .passes = calloc(MOST_PASSES, sizeof *outline->passes),
                                .techniques = calloc(MOST_PASSES, sizeof *outline->techniques)};
    if (!outline->symbols || !outline->passes || !outline->techniques)
        return fail_no_memory();
    TRY(words_split(lexemes, size, outline));
    while (reader_has_more(&reader))
        TRY(item_read(&reader));
    return entry_points_check(outline);
}

void outline_free(struct outline *outline)
{
    HASH_CLEAR(hh, outline->symbols_by_name);
    free(outline->techniques);
    free(outline->passes);
    free(outline->symbols);
    free(outline->words);
    free(outline->text);
}

enum status outline_mark_reached(struct outline *outline, struct word_range range)
{
    struct symbol *pending = NULL;

    for (size_t i = 0; i < outline->symbol_count; i++)
        outline->symbols[i].is_reached = false;
    for (;;) {
        /* Long words take longer to look up, so it is their bytes that count. */
        if (range.end > range.first)
            outline->bytes_reached +=
                (size_t)(strchr(outline->words[range.end - 1], '\0') - outline->words[range.first]);
        if (outline->bytes_reached > MOST_BYTES_REACHED)
            return fail(
                STATUS_INVALID_VALUE,
                "the passes' shaders, each with all that it calls, come to more than %d MiB",
                MOST_BYTES_REACHED >> 20);
        for (size_t i = range.first; i < range.end; i++) {
            struct symbol *symbol = symbol_find(outline, outline->words[i]);

            for (; symbol && !symbol->is_reached; symbol = symbol->overload) {
                symbol->is_reached = true;
                symbol->next_reached = pending;
                pending = symbol;
            }
        }
        if (!pending)
            return STATUS_OK;
        range = pending->body;
        pending = pending->next_reached;
    }
}
