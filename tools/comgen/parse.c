#include "parse.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* The token after the first run that spells `words`, or NULL. */
static const struct token *source_find(const struct source *source, const char *const *words)
{
    for (const struct token *token = source->tokens; token->length; token++) {
        if (tokens_match(token, words)) {
            while (*words++)
                token++;
            return token;
        }
    }
    return NULL;
}

static const struct token *token_find(const struct token *token, const char *text)
{
    for (; !token_is(token, text); token++) {
        if (!token->length)
            stop("the headers end where '%s' is expected", text);
    }
    return token;
}

static bool token_is_qualifier(const struct token *token)
{
    return token_is(token, "const") || token_is(token, "struct") || token_is(token, "enum") ||
           token_is(token, "unsigned");
}

static bool token_is_interface(const struct token *token)
{
    return token_is(token, "IUnknown") || strncmp(token->start, "ID", 2) == 0;
}

static void parameter_classify(const struct token *first, const struct token *end,
                               struct parameter *parameter)
{
    unsigned depth = parameter->bounds[0] != '\0';
    bool is_const = false, target_is_const = false, is_interface = false;

    for (const struct token *token = first; token < end; token++) {
        if (token_is(token, "*")) {
            depth++;
            target_is_const = is_const;
            is_const = false;
        } else if (token_is(token, "const")) {
            is_const = true;
        } else {
            is_interface |= token_is_interface(token);
            depth += strncmp(token->start, "LP", 2) == 0 && token->start[2] != 'C';
        }
    }
    if (parameter->bounds[0])
        target_is_const = is_const;
    parameter->is_output = depth > (is_interface ? 1 : 0) && !target_is_const;
    parameter->is_pointer_output = parameter->is_output && depth == 2;
}

static void parameter_parse(const struct token *first, const struct token *end, size_t index,
                            struct parameter *parameter)
{
    const struct token *bounds = first, *type = first;

    while (bounds < end && !token_is(bounds, "["))
        bounds++;
    tokens_spell(bounds, end, parameter->bounds, sizeof parameter->bounds);
    end = bounds;

    while (token_is_qualifier(type))
        type++;
    if (end - 1 > type && token_is_word(end - 1)) {
        end--;
        tokens_spell(end, end + 1, parameter->name, NAME_SIZE);
    } else {
        snprintf(parameter->name, NAME_SIZE, "argument%zu", index);
    }
    tokens_spell(first, end, parameter->type, NAME_SIZE);
    parameter_classify(first, end, parameter);
}

/* From the first token of a parameter to the closing bracket, which it returns. */
static const struct token *parameters_parse(const struct token *token, struct signature *signature)
{
    const struct token *end = token_find(token, ")");

    signature->parameter_count = 0;
    if (tokens_match(token, WORDS("void", ")")))
        return end;
    while (token < end) {
        const size_t index = signature->parameter_count++;
        const struct token *comma = token;

        if (index == MOST_PARAMETERS)
            stop("%s has too many parameters", signature->name);
        while (comma < end && !token_is(comma, ","))
            comma++;
        parameter_parse(token, comma, index, &signature->parameters[index]);
        /* Some setters take pointers that lack a const. */
        signature->parameters[index].is_output &= strncmp(signature->name, "Set", 3) != 0;
        token = comma + 1;
    }
    return end;
}

/* RESULT (*NAME)(IFoo *This, ...); Returns what follows it. */
static const struct token *method_parse(const struct token *token, struct signature *method)
{
    const struct token *open = token_find(token, "(");

    tokens_spell(token, open, method->result, NAME_SIZE);
    tokens_spell(open + 2, open + 3, method->name, NAME_SIZE);
    token = token_find(open, "This") + 1;
    return parameters_parse(token + token_is(token, ","), method) + 2;
}

static const struct token *vtable_find(const struct headers *headers, const char *name)
{
    char tag[NAME_SIZE + 4];
    const struct token *body;

    snprintf(tag, sizeof tag, "%sVtbl", name);
    body = source_find(&headers->preprocessed, WORDS("struct", tag, "{"));
    if (!body)
        stop("the headers declare no interface named %s", name);
    return body;
}

static size_t vtable_count_methods(const struct token *token)
{
    size_t count = 0;

    for (; token->length && !token_is(token, "}"); token++)
        count += token_is(token, ";");
    return count;
}

static void lineage_parse(const struct headers *headers, const char *name, struct interface *parsed)
{
    snprintf(parsed->lineage[0], NAME_SIZE, "%s", name);
    for (parsed->lineage_count = 1;; parsed->lineage_count++) {
        const char *child = parsed->lineage[parsed->lineage_count - 1];
        const struct token *base = source_find(&headers->original, WORDS(child, ":", "public"));

        if (!base)
            base = source_find(&headers->original, WORDS("DECLARE_INTERFACE_", "(", child, ","));
        if (!base)
            return;
        if (parsed->lineage_count == MOST_ANCESTORS)
            stop("%s has too many bases", name);
        tokens_spell(base, base + 1, parsed->lineage[parsed->lineage_count], NAME_SIZE);
    }
}

/* Versions of an interface differ by a closing number, or by "Ex". */
static bool is_same_family(const char *a, const char *b)
{
    size_t length = strlen(a);

    if (length > 2 && strcmp(a + length - 2, "Ex") == 0)
        length -= 2;
    while (length && isdigit((unsigned char)a[length - 1]))
        length--;
    return strncmp(a, b, length) == 0;
}

void interface_parse(const struct headers *headers, const char *name, struct interface *parsed)
{
    const struct token *token = vtable_find(headers, name);

    parsed->method_count = vtable_count_methods(token);
    if (parsed->method_count > MOST_METHODS)
        stop("%s has too many methods", name);
    for (size_t i = 0; i < parsed->method_count; i++)
        token = method_parse(token, &parsed->methods[i]);

    lineage_parse(headers, name, parsed);
    for (size_t age = 0; age < parsed->lineage_count; age++) {
        const char *version = parsed->lineage[age];

        if (!is_same_family(name, version))
            break;
        for (size_t i = vtable_count_methods(vtable_find(headers, version)); i-- > 0;)
            memcpy(parsed->methods[i].owner, version, NAME_SIZE);
    }
}

void function_parse(const struct headers *headers, const char *name, struct signature *parsed)
{
    const struct token *parameters = source_find(&headers->preprocessed, WORDS(name, "("));
    const struct token *first;

    if (!parameters)
        stop("the headers declare no function named %s", name);
    first = parameters - 2;
    while ((token_is_word(first - 1) && !token_is(first - 1, "extern")) || token_is(first - 1, "*"))
        first--;
    tokens_spell(first, parameters - 2, parsed->result, NAME_SIZE);
    snprintf(parsed->name, NAME_SIZE, "%s", name);
    parsed->owner[0] = '\0';
    parameters_parse(parameters, parsed);
}
