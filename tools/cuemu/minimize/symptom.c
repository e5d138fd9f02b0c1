#include "minimize/symptom.h"

#include "common/array.h"
#include "common/command.h"
#include "common/rehearsal.h"
#include "common/trace_file.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

struct observer {
    const struct patient *patient;
    uint64_t *lines; /* of the statements that have run */
    size_t capacity;
};

struct examination *examination_create(void)
{
    void *pages = mmap(NULL, sizeof(struct examination), PROT_READ | PROT_WRITE,
                       MAP_SHARED | MAP_ANONYMOUS, -1, 0);

    return trace_needed(pages == MAP_FAILED ? NULL : pages);
}

void examination_free(struct examination *examination)
{
    munmap(examination, sizeof *examination);
}

static size_t statement_at(const struct patient *patient, size_t position)
{
    return position < patient->held->count ? patient->held->items[position] : NO_STATEMENT;
}

/* Differences can be many, so they get half of the room. NULL if there is none left. */
static struct symptom *symptom_add(const struct patient *patient, enum symptom_kind kind,
                                   size_t statement)
{
    struct examination *examination = patient->examination;
    const bool is_minor = kind == SYMPTOM_DIFFERENCE && statement != patient->focus;

    if (examination->count >= (is_minor ? MOST_SYMPTOMS / 2 : MOST_SYMPTOMS))
        return NULL;

    struct symptom *symptom = &examination->symptoms[examination->count++];
    *symptom = (struct symptom){.kind = kind,
                                .statement = statement,
                                .seen_at = statement_at(patient, examination->statements_run)};
    return symptom;
}

static void difference_note(void *context, const struct replay_difference *difference)
{
    const struct patient *patient = ((const struct observer *)context)->patient;
    const size_t statement = statement_at(patient, patient->examination->statements_run);

    /* A finding that never comes is missed after the last statement, and cannot be kept. */
    struct symptom *symptom =
        statement == NO_STATEMENT ? NULL : symptom_add(patient, SYMPTOM_DIFFERENCE, statement);
    if (symptom)
        snprintf(symptom->name, sizeof symptom->name, "%s: %s is %s, not %s", difference->call,
                 difference->subject, difference->actual, difference->expected);
}

static void failure_note(const struct patient *patient, const struct replay_step *step)
{
    struct examination *examination = patient->examination;
    const size_t statement = statement_at(patient, examination->statements_run);

    if (step->outcome == REPLAY_RAN && trace_call_succeeded(step->statement->call, step->result))
        return;
    for (size_t i = examination->count; i-- > 0 && examination->symptoms[i].seen_at == statement;) {
        struct symptom *symptom = &examination->symptoms[i];

        symptom->is_failure = true;
        if (step->outcome == REPLAY_RAN)
            snprintf(symptom->message, sizeof symptom->message, "%s", cuemu_last_reason());
    }
}

static size_t statement_from_line(const struct observer *observer, uint64_t line)
{
    for (size_t i = observer->patient->examination->statements_run + 1; line && i-- > 0;) {
        if (observer->lines[i] == line)
            return statement_at(observer->patient, i);
    }
    return NO_STATEMENT;
}

static bool step_note(void *context, const struct replay_step *step)
{
    struct observer *observer = context;
    struct examination *examination = observer->patient->examination;

    if (step->statement->kind == TRACE_REMARK)
        return true;
    ARRAY_REACH(observer->lines, observer->capacity, examination->statements_run);
    observer->lines[examination->statements_run] = step->statement->line;
    if (step->difference_count)
        failure_note(observer->patient, step);
    for (const struct replay_finding *each = step->findings;
         each && examination->count < MOST_SYMPTOMS; each = each->next) {
        struct symptom *symptom =
            symptom_add(observer->patient,
                        each->is_error && !each->is_expected ? SYMPTOM_ERROR : SYMPTOM_WARNING,
                        statement_from_line(observer, each->line));

        snprintf(symptom->name, sizeof symptom->name, "%s", each->id);
        snprintf(symptom->message, sizeof symptom->message, "%s", each->message);
    }
    examination->statements_run++;
    return true;
}

int examination_run(void *patient)
{
    struct observer observer = {.patient = patient};
    struct trace_reader *reader = trace_open(observer.patient->path);

    if (!reader)
        return EXIT_BAD_INPUT;
    observer.patient->examination->statements_run = observer.patient->examination->count = 0;
    trace_rehearse((struct replay_settings){reader, .difference = difference_note,
                                            .step = step_note, .context = &observer});
    free(observer.lines);
    return trace_close(reader);
}

bool examination_conclude(const struct patient *patient, const struct job_result *result)
{
    if (!result->signal)
        return !result->timed_out && result->status == EXIT_FINE;

    struct symptom *crash = symptom_add(
        patient, SYMPTOM_CRASH, statement_at(patient, patient->examination->statements_run));
    if (crash)
        snprintf(crash->name, sizeof crash->name, "the replay ends with signal %d", result->signal);
    return true;
}

static const char *number_skip(const char *text)
{
    if (isdigit((unsigned char)*text))
        text += strspn(text, "0123456789abcdefx");
    return text;
}

/* Addresses, pitches and counts change as other calls go. */
static bool messages_agree(const char *a, const char *b)
{
    while (*(a = number_skip(a)) == *(b = number_skip(b))) {
        if (!*a)
            return true;
        a++;
        b++;
    }
    return false;
}

const struct symptom *examination_find(const struct examination *examination,
                                       const struct symptom *symptom)
{
    for (size_t i = 0; i < examination->count; i++) {
        const struct symptom *each = &examination->symptoms[i];

        if (each->statement == symptom->statement && strcmp(each->name, symptom->name) == 0 &&
            messages_agree(each->message, symptom->message))
            return each;
    }
    return NULL;
}
