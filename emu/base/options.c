#include "base/options.h"

#include "base/text.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

struct options options;

static const char separators[] = ": \t\r\n";

static enum status flag_parse(const char *value, void *field)
{
    static const char *const spellings[] = {"0", "1", "false", "true", "no", "yes", "off", "on"};

    for (size_t i = 0; i < ARRAY_SIZE(spellings); i++) {
        if (strcasecmp(value, spellings[i]) == 0) {
            *(bool *)field = i % 2 == 1;
            return STATUS_OK;
        }
    }
    return fail(STATUS_INVALID_VALUE, "0 or 1");
}

static enum status number_parse(const char *value, void *field)
{
    const char *end = text_read_number(value, field);

    return end && !*end ? STATUS_OK : fail(STATUS_INVALID_VALUE, "a whole number below 2^64");
}

static enum status size_parse(const char *value, void *field)
{
    static const char units[] = "KMGT";
    uint64_t size;
    const char *end = text_read_number(value, &size);
    const char *unit = end && *end ? strchr(units, toupper((unsigned char)*end)) : NULL;
    const unsigned shift = unit ? 10 * (unsigned)(unit - units + 1) : 0;

    if (unit)
        end++;
    if (!end || (*end && strcasecmp(end, "B") != 0 && strcasecmp(end, "iB") != 0) ||
        size > UINT64_MAX >> shift)
        return fail(STATUS_INVALID_VALUE, "a size such as 65536, 512M or 2G");
    *(uint64_t *)field = size << shift;
    return STATUS_OK;
}

static enum status text_parse(const char *value, void *field)
{
    snprintf(field, OPTION_TEXT_SIZE, "%s", value);
    return STATUS_OK;
}

static const struct option {
    const char *key, *initial;
    enum status (*parse)(const char *value, void *field);
    size_t offset;
    enum scope { LOCAL, TRACED } scope;
} table[] = {
#define OPTION(kind, key, initial, scope) \
    {#key, initial, kind##_parse, offsetof(struct options, key), scope},
#include "base/options.def"
#undef OPTION
};

void options_set_defaults(struct options *target)
{
    for (size_t i = 0; i < ARRAY_SIZE(table); i++)
        table[i].parse(table[i].initial, (char *)target + table[i].offset);
}

static enum status option_set(const char *key, const char *value, enum scope least,
                              struct options *target)
{
    struct suggestion suggestion = {.typed = key};

    for (const struct option *option = table; option < table + ARRAY_SIZE(table); option++) {
        if (strcmp(option->key, key) != 0)
            continue;
        if (option->scope < least)
            return fail(STATUS_INVALID_VALUE, "a trace cannot set the option %s", key);
        if (option->parse(value, (char *)target + option->offset) == STATUS_OK)
            return STATUS_OK;
        return fail(STATUS_INVALID_VALUE, "option %s takes %s, not '%s'", key, reason_get(), value);
    }
    for (size_t i = 0; i < ARRAY_SIZE(table); i++)
        suggestion_offer(&suggestion, table[i].key);
    return fail(STATUS_INVALID_VALUE, "unknown option '%s'%s", key, suggestion_text(&suggestion));
}

/* A value ends at a separator, except inside quotes or at the "::" of Interface::Method. */
static size_t bare_value_length(const char *key, const char *text)
{
    size_t length = strcspn(text, separators);

    while (strcmp(key, "fail") == 0 && strncmp(text + length, "::", 2) == 0 &&
           isupper((unsigned char)text[length + 2]))
        length += 2 + strcspn(text + length + 2, separators);
    return length;
}

static enum status value_read(const char *key, const char **cursor, option_text value)
{
    const char *text = *cursor;
    const bool quoted = *text == '"' || *text == '\'';
    const char *end = quoted ? strchr(text + 1, *text) : text + bare_value_length(key, text);

    if (!end)
        return fail(STATUS_INVALID_VALUE, "the value of option %s has no closing quote", key);
    text += quoted;
    if (end - text >= OPTION_TEXT_SIZE)
        return fail(STATUS_INVALID_VALUE, "the value of option %s is longer than %d bytes", key,
                    OPTION_TEXT_SIZE - 1);
    snprintf(value, OPTION_TEXT_SIZE, "%.*s", (int)(end - text), text);
    *cursor = end + quoted;
    return STATUS_OK;
}

static enum status options_parse_within(const char *text, enum scope least, struct options *target)
{
    while (*(text += strspn(text, separators))) {
        const size_t key_length = strcspn(text, "=: \t\r\n");
        char key[64];
        option_text value;

        snprintf(key, sizeof key, "%.*s", (int)min_u64(key_length, sizeof key), text);
        if (text[key_length] != '=')
            return fail(STATUS_INVALID_VALUE, "'%s' is not of the form key=value", key);
        text += key_length + 1;
        TRY(value_read(key, &text, value));
        TRY(option_set(key, value, least, target));
    }
    return STATUS_OK;
}

enum status options_parse(const char *text, struct options *target)
{
    return options_parse_within(text, LOCAL, target);
}

enum status options_parse_traced(const char *text, struct options *target)
{
    return options_parse_within(text, TRACED, target);
}

static void value_spell(const struct option *option, const struct options *source, char *text,
                        size_t size)
{
    const char *field = (const char *)source + option->offset;

    if (option->parse == flag_parse)
        snprintf(text, size, "%d", *(const bool *)field);
    else if (option->parse != text_parse)
        snprintf(text, size, "%" PRIu64, *(const uint64_t *)(const void *)field);
    else
        snprintf(text, size, strpbrk(field, separators) ? "'%s'" : "%s", field);
}

void options_write_traced(FILE *file, const struct options *from, const struct options *to)
{
    const char *separator = "";

    for (const struct option *option = table; option < table + ARRAY_SIZE(table); option++) {
        char old[OPTION_TEXT_SIZE + 2], new[sizeof old];

        value_spell(option, from, old, sizeof old);
        value_spell(option, to, new, sizeof new);
        if (option->scope == TRACED && strcmp(old, new) != 0) {
            fprintf(file, "%s%s=%s", separator, option->key, new);
            separator = ":";
        }
    }
}
