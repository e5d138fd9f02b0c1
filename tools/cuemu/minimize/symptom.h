/* What goes wrong in one replay, in terms that can be compared with another's. */
#pragma once

#include "common/jobs.h"
#include "minimize/outline.h"

enum { MOST_SYMPTOMS = 256 };

#define NO_STATEMENT SIZE_MAX

/* From the least to the most worth keeping. */
enum symptom_kind { SYMPTOM_WARNING, SYMPTOM_DIFFERENCE, SYMPTOM_CRASH, SYMPTOM_ERROR };

struct symptom {
    enum symptom_kind kind;
    char name[256];    /* a finding's id, or what differs and how */
    char message[640]; /* a finding's, or why the call failed */
    size_t statement;  /* at fault */
    size_t seen_at;    /* that brought it out */
    bool is_failure;   /* a difference of a call that failed, or could not be made */
};

/* It lies in shared memory, as the replay is another process. */
struct examination {
    size_t statements_run;
    size_t count;
    struct symptom symptoms[MOST_SYMPTOMS];
};

struct patient {
    const char *path;
    const struct selection *held; /* what the file holds */
    size_t focus;                 /* a statement whose symptoms must not be crowded out */
    struct examination *examination;
};

struct examination *examination_create(void);
void examination_free(struct examination *examination);

/* Replays the patient. It is a job's function. */
int examination_run(void *patient);
/* Adds the crash, if the job ended in one. False if the replay says nothing, as after a time-out.
 */
bool examination_conclude(const struct patient *patient, const struct job_result *result);

/* The same thing at the same statement, with a message that differs only in its numbers. */
const struct symptom *examination_find(const struct examination *examination,
                                       const struct symptom *symptom);

static inline bool symptom_is_finding(const struct symptom *symptom)
{
    return symptom->kind == SYMPTOM_ERROR || symptom->kind == SYMPTOM_WARNING;
}
