#include "export/code.h"

#include "format/print.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { COLUMNS = 100, SHORTEST_PIECE = 40, CONTINUATION = 4 };

const char *code(const char *format, ...)
{
    va_list arguments;
    char *text;

    va_start(arguments, format);
    const int length = vasprintf(&text, format, arguments);
    va_end(arguments);

    const char *kept =
        trace_copy(&exporter.arena, trace_needed(length < 0 ? NULL : text), (size_t)length);
    free(text);
    return kept;
}

void code_list_add(struct trace_text *list, const char *item)
{
    trace_text_add(list, list->length ? ", " : "");
    trace_text_add(list, item);
}

const char *code_take(struct trace_text *text)
{
    const char *kept = trace_copy(&exporter.arena, text->bytes ? text->bytes : "", text->length);

    free(text->bytes);
    *text = (struct trace_text){0};
    return kept;
}

const char *code_from_bytes(const uint8_t *bytes, size_t size)
{
    static const char special[] = "\"\\\n\t?", escapes[] = "\"\\nt?";
    struct trace_text text = {0};

    trace_text_add(&text, "\"");
    for (size_t i = 0; i < size; i++) {
        const char *found = bytes[i] ? strchr(special, bytes[i]) : NULL;
        char spelled[sizeof "\\377"] = {(char)bytes[i]};

        if (found)
            snprintf(spelled, sizeof spelled, "\\%c", escapes[found - special]);
        else if (bytes[i] < ' ' || bytes[i] > '~')
            snprintf(spelled, sizeof spelled, "\\%03o", bytes[i]);
        trace_text_add(&text, spelled);
    }
    trace_text_add(&text, "\"");
    return code_take(&text);
}

const char *code_from_comment(const char *comment)
{
    struct trace_text text = {0};

    comment += strspn(comment, "#/");
    trace_text_add(&text, "/* ");
    for (const char *at = comment + strspn(comment, " \t"); *at; at++) {
        const bool is_mark = (*at == '*' && at[1] == '/') || (*at == '/' && at[1] == '*') ||
                             (*at == '?' && at[1] == '?');

        trace_text_add(&text, (uint8_t)*at < ' ' ? " " : (const char[]){*at, '\0'});
        trace_text_add(&text, is_mark ? " " : "");
    }
    trace_text_add(&text, " */");
    return code_take(&text);
}

const char *code_from_value(const struct trace_value *value)
{
    struct trace_text text = {0};

    trace_print_value(&text, value);
    return code_take(&text);
}

const char *code_from_type(const struct trace_type *type)
{
    const char *stars = strstr(type->name, "* *");

    if (stars)
        return code("%.*s**", (int)(stars - type->name), type->name);
    return type->kind == TRACE_OBJECT ? code("%s *", type->name) : type->name;
}

const char *code_declare(const struct trace_type *type, const char *name)
{
    const char *spelled = code_from_type(type);

    return code("%s%s%s", spelled, strchr(spelled, '*') ? "" : " ", name);
}

/* After the least deeply nested comma that leaves a full enough line; else at the line's end. */
static const char *break_find(const char *start, size_t room)
{
    const char *best = NULL, *at = start;
    int depth = 0, best_depth = 0;
    bool is_quoted = false;

    for (; *at && *at != '\n' && (!best || at < start + room); at++) {
        if (is_quoted && *at == '\\')
            at++;
        else if (*at == '"')
            is_quoted = !is_quoted;
        else if (!is_quoted && at[0] == '/' && at[1] == '*')
            return strchrnul(at, '\n');
        if (is_quoted)
            continue;
        depth += (*at == '(' || *at == '{') - (*at == ')' || *at == '}');
        if (*at == ',' && at[1] == ' ' && at > start + SHORTEST_PIECE &&
            (!best || depth <= best_depth)) {
            best = at + 1;
            best_depth = depth;
        }
    }
    return *at && *at != '\n' ? best : at;
}

void code_write(FILE *file, unsigned indent, const char *lines)
{
    for (unsigned extra = 0; *lines;) {
        const char *end = break_find(lines, COLUMNS - indent - extra);

        fprintf(file, "%*s%.*s\n", (int)(indent + extra), "", (int)(end - lines), lines);
        extra = *end == ' ' ? CONTINUATION : 0;
        lines = *end ? end + 1 : end;
    }
}
