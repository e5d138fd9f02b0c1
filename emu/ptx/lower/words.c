#include "ptx/lower/words.h"

#include "ptx/lower/access.h"
#include "ptx/lower/emit.h"
#include "ptx/lower/names.h"

static u64 word_count(u64 size)
{
    return divide_up(size, sizeof(u32));
}

u64 total_words(const declaration_list *declarations)
{
    u64 total = 0;

    for (u32 i = 0; i < declarations->count; i++)
        total += word_count(declarations->items[i].size);
    return total;
}

void add_words(struct body *body, word_list *words, value whole)
{
    for (u32 i = 0; i <= is_wide(body, whole); i++) {
        const value word = emit_unpack(body, whole, i, TYPE_U32);

        *APPEND(body->program->arena, *words) = word;
    }
}

value join_words(struct body *body, const value *words, bool wide)
{
    return wide ? EMIT(body, OP_pack_words, words[0], words[1]) : words[0];
}

static struct op frame_word(struct body *body, const struct name *name, u32 index)
{
    return access_at(body, SPACE_LOCAL, name_address(body, name, (s64)(index * sizeof(u32))), 0);
}

void collect_name(struct body *body, word_list *words, const struct name *name)
{
    if (name->kind == NAME_REGISTER) {
        for (u32 i = 0; i < name->count; i++)
            add_words(body, words, name->first + i);
        return;
    }
    if (name->kind != NAME_WORDS && (name->kind != NAME_MEMORY || name->space != SPACE_LOCAL))
        reject(body, "cannot pass '%.*s'", TOKEN_TEXT(name->token));
    for (u32 i = 0; i < word_count(name->size); i++) {
        value word = name->first + i;

        if (name->kind == NAME_MEMORY)
            emit_load(body, frame_word(body, name, i), sizeof(u32), 1, &word);
        add_words(body, words, word);
    }
}

value next_value(struct body *body, struct source *source, bool wide)
{
    value words[2];

    for (u32 i = 0; i <= wide; i++, source->next++) {
        if (source->words && source->next >= source->words->count)
            reject(body, "expects more results than the function gives");
        words[i] = source->words ? source->words->items[source->next]
                                 : argument_register(body, ARGUMENT_WORDS + source->next);
    }
    return join_words(body, words, wide);
}

void fill_name(struct body *body, const struct name *name, struct source *source)
{
    const bool is_register = name->kind == NAME_REGISTER;

    for (u32 i = 0; i < (is_register ? name->count : word_count(name->size)); i++) {
        const value word = next_value(body, source, is_register && name->type.bits == 64);

        if (name->kind == NAME_MEMORY)
            emit_store(body, frame_word(body, name, i), sizeof(u32), 1, &word);
        else
            emit_move(body, name->first + i, word);
    }
}

void pass_words(struct body *body, const word_list *words)
{
    for (u32 i = 0; i < words->count; i++)
        emit_move(body, argument_register(body, ARGUMENT_WORDS + i), words->items[i]);
}
