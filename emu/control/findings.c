/* Controls for options, findings and the boundary between tests. */
#include "base/options.h"
#include "calls/configure.h"
#include "calls/fault.h"
#include "control/control.h"
#include "control/leaks.h"
#include "gpu/interop.h"
#include "gpu/launch.h"
#include "gpu/thread.h"
#include "report/finding.h"

#include <stdio.h>

static enum status options_set(const char *text)
{
    TRY(argument_require(text, "the text"));
    return configure(text);
}

bool cuemu_set_options(const char *text)
{
    struct call call;

    CONTROL_ENTER(&call);
    return control_leave(&call, options_set(text));
}

const char *cuemu_last_reason(void)
{
    return gate_last_failure();
}

static enum status expect(const char *name)
{
    enum finding_id id;

    TRY(argument_require(name, "the id"));
    TRY(finding_id_from_name(name, &id));
    finding_expect(id);
    return STATUS_OK;
}

bool cuemu_expect_finding(const char *id)
{
    struct call call;

    CONTROL_SHOW(&call, &id);
    return control_leave(&call, expect(id));
}

size_t cuemu_finding_count(const char *id)
{
    enum finding_id wanted = FINDING_ID_COUNT;
    struct call call;
    size_t count = 0;

    CONTROL_SHOW(&call, &id);
    /* A count of 0 would let a test with a mistyped id pass. */
    if (id && finding_id_from_name(id, &wanted) != STATUS_OK)
        report_fatal("cuemu_finding_count: %s", reason_get());
    queue_flush();
    for (const struct finding *each = finding_next(NULL); each; each = finding_next(each))
        count += !id || each->key.id == wanted;
    gate_leave(&call);
    return count;
}

void finding_publish(const struct finding *finding, struct cuemu_finding *out)
{
    *out = (struct cuemu_finding){
        .id = rules[finding->key.id].id,
        .is_error = finding->severity == LEVEL_ERROR,
        .is_expected = finding->is_expected,
        .count = finding->count,
    };
    snprintf(out->message, sizeof out->message, "%s", finding->message);
}

static enum status finding_get(size_t index, struct cuemu_finding *out)
{
    TRY(argument_require(out, "the output"));
    queue_flush();

    const struct finding *finding = finding_next(NULL);
    for (size_t i = 0; finding && i < index; i++)
        finding = finding_next(finding);
    if (!finding)
        return fail(STATUS_NOT_FOUND, "there is no finding %zu", index);
    finding_publish(finding, out);
    return STATUS_OK;
}

bool cuemu_get_finding(size_t index, struct cuemu_finding *finding)
{
    struct call call;

    CONTROL_ENTER(&call);
    GATE_SHOW(&call, "run_queued_work", NULL);
    return control_leave(&call, finding_get(index, finding));
}

bool cuemu_verify(void)
{
    struct call call;

    CONTROL_SHOW(&call, NULL);
    queue_flush();
    interop_report_abandoned();
    gate_report_shortage();
    const enum status trouble = troubles_verify(), mistake = findings_verify();
    findings_clear();
    return control_leave(&call, mistake != STATUS_OK ? mistake : trouble);
}

size_t cuemu_check_leaks(void)
{
    struct call call;

    CONTROL_SHOW(&call, NULL);
    queue_flush();
    const size_t count = leaks_report();
    gate_leave(&call);
    return count;
}

void cuemu_reset(void)
{
    struct call call;

    CONTROL_SHOW(&call, NULL);
    contexts_reset();
    leaks_forget();
    findings_clear();
    launch_restart_count();
    graphics_restart_present_count();
    if (configure_from_environment() != STATUS_OK || faults_load(options.fail) != STATUS_OK)
        report_trouble("CUEMU_OPTIONS: %s", reason_get());
    gate_leave(&call);
}

bool cuemu_get_rule(size_t index, struct cuemu_rule *rule)
{
    if (index >= FINDING_ID_COUNT || !rule)
        return false;
    *rule = (struct cuemu_rule){rules[index].id,    rules[index].severity == LEVEL_ERROR,
                                rules[index].text,  rules[index].fix,
                                rules[index].wrong, rules[index].right};
    return true;
}

static enum status rule_find(const char *name, struct cuemu_rule *rule)
{
    enum finding_id id;

    TRY(argument_require(name, "the id"));
    TRY(finding_id_from_name(name, &id));
    cuemu_get_rule(id, rule);
    return argument_require(rule, "the output");
}

bool cuemu_find_rule(const char *id, struct cuemu_rule *rule)
{
    struct call call;

    CONTROL_ENTER(&call);
    return control_leave(&call, rule_find(id, rule));
}
