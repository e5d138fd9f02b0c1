#include "result/mark.h"

#include <stdio.h>
#include <string.h>

static const char *const spellings[] = {
    [MARK_MACHINE] = "#! answered by",   [MARK_END] = "#! end of answers",
    [MARK_TRANSLATED] = "#! translated", [MARK_NOT_COMPARABLE] = "#! not comparable",
    [MARK_SKIPPED] = "#! skipped",       [MARK_VARIES] = "#! allowed to vary",
    [MARK_CRASHED] = "#! crashed",
};

const char *mark_spell(enum mark mark, const char *detail)
{
    static char text[512];

    snprintf(text, sizeof text, "%s%s%s", spellings[mark], detail ? ": " : "",
             detail ? detail : "");
    text[strcspn(text, "\r\n")] = '\0';
    return text;
}

enum mark mark_parse(const char *comment, const char **detail)
{
    *detail = "";
    for (enum mark mark = MARK_MACHINE; comment && mark < ARRAY_SIZE(spellings); mark++) {
        const size_t length = strlen(spellings[mark]);

        if (strncmp(comment, spellings[mark], length) == 0) {
            *detail = comment + length + strspn(comment + length, ": ");
            return mark;
        }
    }
    return MARK_NONE;
}

/* Whether a name is left. */
static bool output_strip(struct trace_value *value)
{
    bool has_name = value->form == TRACE_FORM_BINDING;

    if (value->form == TRACE_FORM_LIST) {
        for (struct trace_value *item = value->first; item; item = item->next)
            has_name |= output_strip(item);
    }
    if (!has_name)
        value->form = TRACE_FORM_ANY;
    return has_name;
}

void statement_strip(struct trace_statement *statement)
{
    if (statement->result && !output_strip(statement->result))
        statement->result = NULL;
    for (size_t i = 0; i < statement->call->parameter_count; i++) {
        struct trace_value *argument = statement->arguments[i];

        if (argument->form == TRACE_FORM_POINTER && argument->second)
            output_strip(argument->second);
    }
}

bool call_reads_back(const struct trace_call *call)
{
    return strcmp(call->name, "host_hash") == 0 || strcmp(call->name, "host_expect") == 0 ||
           strcmp(call->name, "cuemu_query_subresource") == 0;
}

bool call_gets_verdict(const struct trace_call *call)
{
    return call->library <= TRACE_METHOD || call_reads_back(call);
}
