#include "hlsl/outline.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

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

static bool word_matches(const char *word, const char *pattern)
{
    return fnmatch(pattern, word, FNM_EXTMATCH) == 0;
}

static bool next_is_one_of(const struct reader *reader, const char *marks)
{
    return reader_has_more(reader) && strchr(marks, *peek(reader));
}

static bool accept(struct reader *reader, const char *pattern)
{
    const bool is_there = reader_has_more(reader) && word_matches(peek(reader), pattern);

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

/* Annotations and template arguments alike. */
static enum status angles_skip(struct reader *reader)
{
    return accept(reader, "<") ? group_read(reader, ">", NULL) : STATUS_OK;
}

/* Makes room for one more, zeroed, by doubling whenever the count is a power of two. */
static void *array_grow(void *array, size_t count, size_t size)
{
    char *grown = count & (count - 1) ? array : reallocarray(array, max_u64(2 * count, 1), size);

    if (grown)
        memset(grown + count * size, 0, size);
    return grown;
}

static enum status symbol_add(struct outline *outline, const struct symbol *symbol)
{
    struct symbol *symbols = array_grow(outline->symbols, outline->symbol_count, sizeof *symbols);

    if (!symbols)
        return fail_no_memory();
    outline->symbols = symbols;
    symbols[outline->symbol_count++] = *symbol;
    return STATUS_OK;
}

static enum symbol_kind kind_from_type(const char *type)
{
#define NUMBER "@(bool|int|uint|dword|half|float|double)"
    if (word_matches(type, "@([Tt]exture*|Buffer)"))
        return SYMBOL_RESOURCE;
    if (word_matches(type, "@(matrix|" NUMBER "[1-4]x[1-4])"))
        return SYMBOL_MATRIX;
    if (word_matches(type, "@(vector|" NUMBER "[1-4])"))
        return SYMBOL_VECTOR;
    return word_matches(type, NUMBER) ? SYMBOL_SCALAR : SYMBOL_OTHER;
#undef NUMBER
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
    if (word_matches(peek(reader), "[tT]+([0-9])"))
        symbol->slot = (int)min_u64(strtoul(peek(reader) + 1, NULL, 10), RESOURCE_SLOT_COUNT);
    return group_read(reader, ")", NULL);
}

static enum status variable_read(struct reader *reader, struct symbol symbol)
{
    while (accept(reader, "[[]"))
        TRY(bounds_read(reader, &symbol));
    while (accept(reader, ":"))
        TRY(placement_read(reader, &symbol));
    TRY(angles_skip(reader));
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
    struct symbol symbol = {.name = name, .kind = SYMBOL_HIDDEN};

    TRY(group_read(reader, ")", NULL));
    skip_to(reader, "{;");
    if (accept(reader, "{"))
        TRY(group_read(reader, "}", &symbol.body));
    return symbol_add(reader->outline, &symbol);
}

static enum status declaration_read(struct reader *reader)
{
    struct symbol symbol = {.element_count = 1, .slot = NO_SLOT};
    bool is_static = false;

    while (word_matches(peek(reader), "@(static|const|uniform|extern|shared|volatile|inline|"
                                      "row_major|column_major|snorm|unorm|unsigned|precise)"))
        is_static |= strcmp(take(reader), "static") == 0;
    symbol.kind = kind_from_type(take(reader));
    if (is_static)
        symbol.kind = SYMBOL_HIDDEN;
    TRY(angles_skip(reader));
    do {
        symbol.name = take(reader);
        if (accept(reader, "("))
            return function_read(reader, symbol.name);
        TRY(variable_read(reader, symbol));
    } while (accept(reader, ","));
    return STATUS_OK;
}

/* [NAME] [<annotations>] { */
static enum status block_open(struct reader *reader, const char *what, const char **name)
{
    *name = next_is_one_of(reader, "<{") ? NULL : take(reader);
    TRY(angles_skip(reader));
    if (!accept(reader, "{"))
        return fail(STATUS_INVALID_VALUE, "a %s has '%.80s' where '{' belongs", what, peek(reader));
    return STATUS_OK;
}

static enum status pass_read(struct reader *reader)
{
    static const char *const setters[] = {"SetVertexShader", "SetGeometryShader", "SetPixelShader"};
    struct outline *outline = reader->outline;
    struct outline_pass *passes = array_grow(outline->passes, outline->pass_count, sizeof *passes);

    if (!passes)
        return fail_no_memory();
    outline->passes = passes;

    struct outline_pass *pass = &passes[outline->pass_count++];
    TRY(block_open(reader, "pass", &pass->name));
    while (!accept(reader, "}")) {
        for (size_t stage = 0; stage < ARRAY_SIZE(setters); stage++) {
            if (accept(reader, setters[stage]) && accept(reader, "("))
                TRY(group_read(reader, ")", &pass->shaders[stage]));
        }
        TRY(group_read(reader, ";", NULL));
    }
    return STATUS_OK;
}

static enum status technique_read(struct reader *reader)
{
    struct outline *outline = reader->outline;
    struct outline_technique *techniques =
        array_grow(outline->techniques, outline->technique_count, sizeof *techniques);

    if (!techniques)
        return fail_no_memory();
    outline->techniques = techniques;

    struct outline_technique *technique = &techniques[outline->technique_count++];
    technique->first_pass = outline->pass_count;
    TRY(block_open(reader, "technique", &technique->name));
    while (!accept(reader, "}")) {
        if (accept(reader, ";"))
            continue;
        if (!accept(reader, "[Pp]ass"))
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
    if (accept(reader, "@([;}]|shared)"))
        return STATUS_OK;
    if (accept(reader, "[ct]buffer")) {
        skip_to(reader, "{");
        take(reader);
        return STATUS_OK;
    }
    if (accept(reader, "[[]"))
        return group_read(reader, "]", NULL);
    if (accept(reader, "@(struct|typedef)"))
        return group_read(reader, ";", NULL);
    return accept(reader, "technique10") ? technique_read(reader) : declaration_read(reader);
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

static struct symbol *symbol_find(const struct outline *outline, const char *name)
{
    struct symbol *symbol;

    HASH_FIND_STR(outline->symbols_by_name, name, symbol);
    return symbol;
}

static enum status symbol_index(struct outline *outline, struct symbol *symbol)
{
    struct symbol *first = symbol_find(outline, symbol->name);

    if (first) {
        symbol->overload = first->overload;
        first->overload = symbol;
        return STATUS_OK;
    }
    HASH_ADD_KEYPTR(hh, outline->symbols_by_name, symbol->name, (unsigned)strlen(symbol->name),
                    symbol);
    return HASH_ADDED(symbol) ? STATUS_OK : fail_no_memory();
}

enum status outline_read(const char *lexemes, size_t size, struct outline *outline)
{
    struct reader reader = {outline, 0};

    *outline = (struct outline){0};
    TRY(words_split(lexemes, size, outline));
    while (reader_has_more(&reader))
        TRY(item_read(&reader));
    for (size_t i = 0; i < outline->symbol_count; i++)
        TRY(symbol_index(outline, &outline->symbols[i]));
    return STATUS_OK;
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

void outline_mark_reached(struct outline *outline, struct word_range range)
{
    struct symbol *pending = NULL;

    for (size_t i = 0; i < outline->symbol_count; i++)
        outline->symbols[i].is_reached = false;
    for (;;) {
        for (size_t i = range.first; i < range.end; i++) {
            struct symbol *symbol = symbol_find(outline, outline->words[i]);

            for (; symbol && !symbol->is_reached; symbol = symbol->overload) {
                symbol->is_reached = true;
                symbol->next_reached = pending;
                pending = symbol;
            }
        }
        if (!pending)
            return;
        range = pending->body;
        pending = pending->next_reached;
    }
}
