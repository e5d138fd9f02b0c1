#include "ptx/lower/modifier.h"

static bool is_taken(const struct body *body, u32 modifier)
{
    return body->taken_modifiers >> modifier & 1;
}

static int index_among(const struct token *token, const char *choices)
{
    for (int index = 0;; index++) {
        const char *end = choices;

        while (*end > ' ')
            end++;
        if ((size_t)(end - choices) == token->length &&
            memcmp(choices, token->text, token->length) == 0)
            return index;
        if (!*end)
            return -1;
        choices = end + 1;
    }
}

int take_any(struct body *body, const char *choices)
{
    for (u32 i = 0; i < body->modifier_count; i++) {
        const int index = is_taken(body, i) ? -1 : index_among(&body->modifiers[i], choices);

        if (index >= 0) {
            body->taken_modifiers |= 1U << i;
            return index;
        }
    }
    return -1;
}

bool take(struct body *body, const char *modifier)
{
    return take_any(body, modifier) >= 0;
}

unsigned take_one(struct body *body, const char *choices)
{
    const int index = take_any(body, choices);

    if (index < 0)
        reject(body, "is not supported: it needs one of these modifiers: %s", choices);
    return (unsigned)index;
}

void take_all(struct body *body, const char *choices)
{
    while (take_any(body, choices) >= 0) {
    }
}

struct type take_type(struct body *body, unsigned kinds)
{
    struct type type;

    for (u32 i = 0; i < body->modifier_count; i++) {
        if (is_taken(body, i) || !type_from_token(&body->modifiers[i], &type))
            continue;
        if (type.kind & ~kinds)
            reject(body, "is not supported with type .%.*s", TOKEN_TEXT(body->modifiers[i]));
        body->taken_modifiers |= 1U << i;
        return type;
    }
    reject(body, "is not supported: it lacks a known type");
}

enum space take_space(struct body *body)
{
    enum space space;

    for (u32 i = 0; i < body->modifier_count; i++) {
        if (space_from_token(&body->modifiers[i], &space) && space != SPACE_REGISTER) {
            body->taken_modifiers |= 1U << i;
            return space;
        }
    }
    return SPACE_GENERIC;
}

u32 take_vector_length(struct body *body)
{
    return 1U << (take_any(body, "v2 v4") + 1);
}

void modifiers_read(struct body *body)
{
    while (body->lexer.token.kind == TOKEN_DIRECTIVE) {
        if (body->modifier_count == MAX_MODIFIERS)
            reject(body, "has too many modifiers");
        body->modifiers[body->modifier_count++] = lexer_take(&body->lexer);
    }
}

void modifiers_check_all_taken(const struct body *body)
{
    for (u32 i = 0; i < body->modifier_count; i++) {
        if (!is_taken(body, i))
            reject(body, "is not supported with modifier .%.*s", TOKEN_TEXT(body->modifiers[i]));
    }
}
