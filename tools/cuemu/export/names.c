#include "export/names.h"

#include "common/array.h"
#include "export/code.h"
#include "export/helpers.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static struct name {
    struct variable *variables, *current;
    unsigned variable_count, block_count;
} * names;
static size_t capacity;

static struct name *name_find(const struct trace_name *name)
{
    return &ARRAY_REACH(names, capacity, name->index)[name->index];
}

/* Whether it starts with the prefix, any digits and an underscore. */
static bool has_numbered_prefix(const char *text, const char *prefix)
{
    if (strncmp(text, prefix, strlen(prefix)) != 0)
        return false;
    text += strlen(prefix);
    return text[strspn(text, "0123456789")] == '_';
}

/* Keywords, the headers' macros in lower case, and what the calls in main use. */
static bool name_is_free(const char *text)
{
    static const char taken[] =
        " alignas alignof asm auto bool break case char const constexpr continue default dim3 do "
        "double else enum errno extern false float for free goto has_differences i386 if inline "
        "int interface isnan linux long math_errhandling memcmp nullptr register restrict return "
        "sched_priority short signed sizeof static static_assert stderr stdin stdout struct switch "
        "thread_local true typedef typeof typeof_unqual union unix unsigned void volatile wcscmp "
        "while expect_at pieces_pack differing_rows usleep ";
    const size_t length = strlen(text);
    const bool is_api = text[0] == 'c' && text[1] == 'u' &&
                        (isupper((unsigned char)text[2]) || strncmp(text, "cuda", 4) == 0 ||
                         strncmp(text, "cuemu", 5) == 0 || strncmp(text, "cuuint", 6) == 0);

    return islower((unsigned char)text[0]) && !is_api && text[length - 1] != '_' &&
           !(length > 2 && strcmp(text + length - 2, "_t") == 0) &&
           !strstr(taken, code(" %s ", text)) && !helper_exists(text) &&
           !has_numbered_prefix(text, "v") && !has_numbered_prefix(text, "block") &&
           !has_numbered_prefix(text, "out") && !has_numbered_prefix(text, "exactly");
}

static struct variable *variable_add(struct name *name, const char *spelled, const char *type)
{
    struct variable *variable = trace_needed(malloc(sizeof *variable));

    *variable = (struct variable){trace_needed(strdup(spelled)), trace_needed(strdup(type)),
                                  .next = name->variables};
    return name->variables = variable;
}

static const char *name_prefix(const char *prefix, unsigned count, const char *text)
{
    return count == 1 ? code("%s_%s", prefix, text) : code("%s%u_%s", prefix, count, text);
}

struct variable *variable_of(const struct trace_name *name)
{
    return name_find(name)->current;
}

struct variable *variable_for(const struct trace_value *binding)
{
    struct name *name = name_find(binding->name);
    const char *type = code_from_type(binding->type), *text = binding->name->text;

    for (struct variable *each = name->variables; each; each = each->next) {
        if (strcmp(each->type, type) == 0)
            return each;
    }
    /* Outside a function, any name might be one of the C library's. */
    if (++name->variable_count > 1 || exporter.is_in_parts || !name_is_free(text))
        text = name_prefix("v", name->variable_count, text);
    fprintf(exporter.variables, exporter.is_in_parts ? "static %s;\n" : "    %s = 0;\n",
            code_declare(binding->type, text));
    return variable_add(name, text, type);
}

void variable_bind(const struct trace_value *binding)
{
    struct variable *variable = name_find(binding->name)->current = variable_for(binding);

    variable->is_set = true;
    variable->owns_buffer = false;
}

const struct variable *block_name(const struct trace_statement *statement)
{
    struct name *name = name_find(statement->name);

    name->current =
        variable_add(name, name_prefix("block", ++name->block_count, statement->name->text), "");
    name->current->width = statement->content.width;
    name->current->rows = statement->content.rows;
    return name->current;
}
