#include "reader/symbols.h"

#include "base/text.h"

enum { MOST_NAMES = 1 << 20 };

struct definition {
    struct symbol *symbol;
    const struct trace_type *type;
    struct definition *next;
};

static struct symbol *symbol_add(struct trace_reader *reader, struct word word,
                                 const struct symbol *meaning)
{
    struct symbol *symbol = trace_needed(calloc(1, sizeof *symbol + word.length + 1));

    *symbol = *meaning;
    symbol->name.text = memcpy(symbol->text, word.start, word.length);
    HASH_ADD_KEYPTR(hh, reader->symbols, symbol->text, word.length, symbol);
    trace_needed(symbol->hh.tbl);
    return symbol;
}

static struct symbol *symbol_look_up(struct trace_reader *reader, struct word word)
{
    struct symbol *symbol;

    HASH_FIND(hh, reader->symbols, word.start, word.length, symbol);
    if (symbol)
        return symbol;

    const char *text = word_text(reader, word);
    const struct symbol meaning = {.call = trace_call_find(text),
                                   .constant = trace_constant_find(text),
                                   .guid = trace_guid_from_name(text)};
    return meaning.call || meaning.constant || meaning.guid ? symbol_add(reader, word, &meaning)
                                                            : NULL;
}

static bool symbol_is_schemas(const struct symbol *symbol)
{
    return symbol->call || symbol->constant || symbol->guid;
}

const struct symbol *symbol_find(struct trace_reader *reader, struct word word)
{
    const struct symbol *symbol = symbol_look_up(reader, word);

    return symbol && (symbol->name.type || symbol_is_schemas(symbol)) ? symbol : NULL;
}

static void values_offer(const struct trace_reader *reader, struct suggestion *suggestion,
                         const struct trace_type *type)
{
    const struct trace_schema *schema = trace_schema();
    const char *latest = NULL;

    for (const struct symbol *symbol = reader->symbols; symbol; symbol = symbol->hh.next) {
        if (symbol->name.type &&
            (type->kind == TRACE_VOID || trace_type_accepts(type, symbol->name.type)))
            suggestion_offer(suggestion, latest = symbol->text);
    }
    for (size_t i = 0; i < type->constant_count; i++)
        suggestion_offer(suggestion, type->constants[i].name);
    for (size_t i = 0; i < schema->guid_count && trace_type_is_guid(type); i++)
        suggestion_offer(suggestion, schema->guids[i].name);
    if (suggestion->best)
        return;
    for (size_t i = 0; i < schema->constant_count && type->kind <= TRACE_INTEGER; i++)
        suggestion_offer(suggestion, schema->constants[i].name);
    if (type->kind >= TRACE_HANDLE)
        suggestion->best = latest;
}

const char *symbol_suggest(struct trace_reader *reader, struct word word,
                           const struct trace_type *type)
{
    const struct trace_schema *schema = trace_schema();
    struct suggestion *suggestion = trace_allocate(&reader->arena, sizeof *suggestion);

    suggestion->typed = word_text(reader, word);
    if (type)
        values_offer(reader, suggestion, type);
    for (size_t i = 0; i < schema->call_count && !type; i++)
        suggestion_offer(suggestion, schema->calls[i].name);
    return suggestion_text(suggestion);
}

static bool word_is_reserved(struct trace_reader *reader, struct word word)
{
    static const char *const reserved[] = {"_", "NULL", "NAN", "INFINITY", "sizeof", "callback"};

    for (size_t i = 0; i < ARRAY_SIZE(reserved); i++) {
        if (word_is(word, reserved[i]))
            return true;
    }
    return trace_cast_find(word_text(reader, word));
}

const struct trace_name *name_define(struct trace_reader *reader, struct word word,
                                     const struct trace_type *type)
{
    struct symbol *symbol = symbol_look_up(reader, word);
    struct definition *definition = trace_allocate(&reader->arena, sizeof *definition);

    if (symbol ? symbol_is_schemas(symbol) : word_is_reserved(reader, word))
        syntax_fail(reader, word.start, "'%s' has a fixed meaning, so it cannot be a name",
                    word_text(reader, word));
    if (!symbol && reader->name_count == MOST_NAMES)
        syntax_fail(reader, word.start, "there are more names than the limit of %d", MOST_NAMES);
    if (!symbol)
        symbol = symbol_add(reader, word, &(struct symbol){.name.index = reader->name_count++});
    if (symbol->defined_at == reader->line_number)
        syntax_fail(reader, word.start, "'%s' is defined twice in this line", symbol->text);
    symbol->defined_at = reader->line_number;
    *definition = (struct definition){symbol, type, reader->definitions};
    reader->definitions = definition;
    return &symbol->name;
}

void definitions_apply(struct trace_reader *reader)
{
    for (; reader->definitions; reader->definitions = reader->definitions->next)
        reader->definitions->symbol->name.type = reader->definitions->type;
}

void symbols_free(struct trace_reader *reader)
{
    struct symbol *symbol = reader->symbols;

    HASH_CLEAR(hh, reader->symbols);
    for (struct symbol *next; symbol; symbol = next) {
        next = symbol->hh.next;
        free(symbol);
    }
}
