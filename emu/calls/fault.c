#include "calls/fault.h"

#include "base/options.h"
#include "base/text.h"
#include "report/verdict.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <utlist.h>

enum { MOST_FAULTS = 32 };

struct fault {
    char name[96];
    uint64_t nth, seen;
    bool lasting;
    int32_t code;
};

static struct fault_list {
    struct fault faults[MOST_FAULTS];
    size_t count;
} armed;

static struct call_family *families;
static int call_log = -1;
static bool has_struck;

void faults_add_family(struct call_family *family)
{
    LL_PREPEND(families, family);
}

/*
 * Names match as they are written in source: cuMemAlloc is also cuMemAlloc_v2, and
 * ID3D10Device::Flush or plain Flush is also ID3D10Device1::Flush.
 */
static bool name_matches(const char *wanted, const char *name)
{
    const char *method = strstr(name, "::"), *wanted_method = strstr(wanted, "::");
    const size_t length = wanted_method ? (size_t)(wanted_method - wanted) : strlen(wanted);

    if (method && !wanted_method)
        return strcmp(wanted, method + 2) == 0;
    if (strncmp(wanted, name, length) != 0)
        return false;
    if (wanted_method)
        return method && strcmp(wanted_method, method) == 0 &&
               name + length + strspn(name + length, "0123456789Ex") == method;
    return name[length] == '\0' || name[length] == '_';
}

static enum status family_from_call(const char *wanted, const struct call_family **found)
{
    struct suggestion suggestion = {.typed = wanted};
    const struct call_family *family;
    const char *name;

    LL_FOREACH (families, family) {
        for (size_t i = 0; (name = family->fallible_call(i)); i++) {
            if (name_matches(wanted, name)) {
                *found = family;
                return STATUS_OK;
            }
        }
    }
    LL_FOREACH (families, family) {
        for (size_t i = 0; (name = family->fallible_call(i)); i++)
            suggestion_offer(&suggestion, name);
    }
    return fail(STATUS_NOT_FOUND, "no call that can fail is named '%.96s'%s", wanted,
                suggestion_text(&suggestion));
}

static enum status list_add(struct fault_list *list, const char *name, struct fault fault)
{
    if (fault.nth == 0)
        return fail(STATUS_INVALID_VALUE, "calls of %s count from 1, not 0", name);
    if (list->count == MOST_FAULTS)
        return fail(STATUS_INVALID_VALUE, "at most %d faults can be set", MOST_FAULTS);
    snprintf(fault.name, sizeof fault.name, "%s", name);
    list->faults[list->count++] = fault;
    return STATUS_OK;
}

enum status fault_add(const char *name, uint64_t nth, bool lasting, int32_t code)
{
    const struct call_family *family;

    TRY(family_from_call(name, &family));
    return list_add(&armed, name, (struct fault){.nth = nth, .lasting = lasting, .code = code});
}

static enum status code_parse(const char *text, const struct call_family *family, int32_t *code)
{
    char *end;
    const unsigned long long number = strtoull(text, &end, 0);

    if (*text && !*end && number > 0 && number <= UINT32_MAX)
        *code = (int32_t)(uint32_t)number;
    else if (!family->code_from_name(text, code) || *code == 0)
        return fail(STATUS_INVALID_VALUE, "'%s' is not a failure code of that call's API", text);
    return STATUS_OK;
}

static enum status fault_parse(char *code_text, struct fault_list *list)
{
    char *count_text = strsep(&code_text, "=");
    const char *name = strsep(&count_text, "@");
    const struct call_family *family = NULL;
    struct fault fault = {.nth = 1};

    TRY(family_from_call(name, &family));
    if (count_text) {
        const char *end = text_read_number(count_text, &fault.nth);

        fault.lasting = end && strcmp(end, "+") == 0;
        if (!end || (*end && !fault.lasting))
            return fail(STATUS_INVALID_VALUE,
                        "'@%s' should be like @3, or @3+ for every call "
                        "from the third on",
                        count_text);
    }
    if (code_text)
        TRY(code_parse(code_text, family, &fault.code));
    return list_add(list, name, fault);
}

enum status faults_load(const char *text)
{
    struct fault_list list = {.count = 0};
    option_text copy;
    char *rest;

    snprintf(copy, sizeof copy, "%s", text);
    for (char *item = strtok_r(copy, ",", &rest); item; item = strtok_r(NULL, ",", &rest)) {
        const enum status status = fault_parse(text_trim(item), &list);

        if (status != STATUS_OK)
            return fail(status, "option fail: %s", reason_get());
    }
    armed = list;
    return STATUS_OK;
}

enum status call_log_open(const char *path)
{
    const int file = *path ? open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666) : -1;

    if (*path && file < 0)
        return fail(STATUS_INVALID_VALUE, "cannot write %s: %s", path, strerror(errno));
    if (call_log >= 0)
        close(call_log);
    call_log = file;
    return STATUS_OK;
}

bool faults_have_struck(void)
{
    return has_struck;
}

bool fault_strikes(const char *name, const struct call_family *family, int32_t *code)
{
    bool strikes = false;

    if (call_log >= 0 && dprintf(call_log, "%s\n", name) < 0) {
        report_trouble("cannot write %s: %s", options.call_log, strerror(errno));
        call_log_open("");
    }
    for (struct fault *fault = armed.faults; fault < armed.faults + armed.count; fault++) {
        if (!name_matches(fault->name, name) || ++fault->seen < fault->nth ||
            (fault->seen > fault->nth && !fault->lasting))
            continue;
        *code = fault->code ? fault->code : family->usual_failure;
        reason_set("a failure was injected into call %" PRIu64 " of %s", fault->seen, fault->name);
        strikes = has_struck = true;
    }
    return strikes;
}
