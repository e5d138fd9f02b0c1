#include "emulator/emulator.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

static const char *overrides;

static trace_function symbol_find(enum trace_library library UNUSED, const char *symbol)
{
    return (trace_function)dlsym(RTLD_DEFAULT, symbol);
}

static void options_restore(void)
{
    cuemu_set_options("check_leaks=0");
    if (overrides)
        cuemu_set_options(overrides);
}

/* With an id that is no rule's, the control would stop the process. */
static bool id_admit(const char *id)
{
    const bool is_known = !id || cuemu_find_rule(id, &(struct cuemu_rule){0});

    if (!is_known)
        REPLAY_REFUSE("%s", cuemu_last_reason());
    return is_known;
}

static bool options_admit(const char *text)
{
    const bool are_set = cuemu_set_trace_options(text);

    if (!are_set)
        REPLAY_REFUSE("%s", cuemu_last_reason());
    return are_set;
}

/* Options that the trace sets or resets must not win over the caller's. */
static bool control_intercept(const struct trace_call *call, void *const *arguments, void *result,
                              enum replay_outcome *outcome UNUSED)
{
    if (call->library != TRACE_CONTROL)
        return false;
    if (strcmp(call->name, "cuemu_finding_count") == 0)
        return !id_admit(*(const char *const *)arguments[0]);
    if (strcmp(call->name, "cuemu_reset") == 0)
        cuemu_reset();
    else if (strcmp(call->name, "cuemu_set_options") == 0)
        *(bool *)result = options_admit(*(const char *const *)arguments[0]);
    else
        return false;
    options_restore();
    return true;
}

static void finding_pass_on(const struct cuemu_finding *finding, uint64_t line)
{
    struct replay_finding noted = {
        .line = line, .is_error = finding->is_error, .is_expected = finding->is_expected};

    snprintf(noted.id, sizeof noted.id, "%s", finding->id);
    snprintf(noted.message, sizeof noted.message, "%s", finding->message);
    replay_note_finding(&noted);
}

const struct replay_backend emulator_backend = {
    .find = symbol_find,
    .intercept = control_intercept,
    .identify = cuemu_interface_name,
    .reach = cuemu_reach_memory,
    .locate = cuemu_set_location,
    .has_findings = true,
};

bool emulator_replay(struct replay_settings settings, const char *options,
                     struct replay_totals *totals)
{
    overrides = options;
    options_restore();
    if (!settings.backend)
        settings.backend = &emulator_backend;
    cuemu_confine(replay_permits);
    cuemu_watch_findings(finding_pass_on);

    const bool is_sound = replay_run(&settings, totals);
    cuemu_set_location(NULL, 0);
    cuemu_watch_findings(NULL);
    cuemu_confine(NULL);
    return is_sound;
}
