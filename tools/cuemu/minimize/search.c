/*
 * Cuts out ever smaller runs of calls. A call that defines a name stays while another uses it, so
 * that every candidate is a valid trace.
 */
#include "minimize/search.h"

#include "common/command.h"
#include "common/progress.h"
#include "common/scratch.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_TRIALS = 8, LONGEST_SLIDING_RUN = 4, MOST_FOR_PAIRS = 32 };
enum { TRIAL_UNWRITTEN = 3 }; /* an exit status that no replay has */

/* Positions among the loose calls: a run of them, and maybe one more. */
struct cut {
    size_t first, end, other;
};

struct trial {
    struct state *state;
    struct cut cut;
    struct selection kept;
    struct patient patient;
    bool is_good;
};

struct state {
    struct search *search;
    bool is_strict;         /* a candidate may have no new error, and no new failing call */
    bool is_broken;         /* a trial cannot be written or started */
    struct selection loose; /* the kept calls that the goal's statement does not need */
    bool *flags;            /* by statement */
    struct trial trials[MOST_TRIALS];
    size_t trial_count, pending;
};

static bool state_is_over(struct state *state)
{
    state->search->is_out_of_time |= seconds_now() > state->search->deadline;
    return state->is_broken || state->search->is_out_of_time;
}

static void flags_gather(const struct state *state, bool wanted, bool only_calls,
                         struct selection *gathered)
{
    const struct search *search = state->search;

    gathered->count = 0;
    for (size_t i = 0; i < search->kept.count; i++) {
        const size_t number = search->kept.items[i];

        if (state->flags[number] == wanted &&
            (!only_calls || search->outline->entries[number].is_call))
            gathered->items[gathered->count++] = number;
    }
}

static void loose_find(struct state *state)
{
    const struct search *search = state->search;

    for (size_t i = 0; i < search->kept.count; i++)
        state->flags[search->kept.items[i]] = search->kept.items[i] == search->goal->statement;
    outline_complete(search->outline, &search->kept, state->flags);
    flags_gather(state, false, true, &state->loose);
}

static void candidate_select(struct state *state, struct cut cut, struct selection *candidate)
{
    const struct search *search = state->search;

    for (size_t i = 0; i < search->kept.count; i++)
        state->flags[search->kept.items[i]] =
            search->outline->entries[search->kept.items[i]].is_call;
    for (size_t i = cut.first; i < cut.end; i++)
        state->flags[state->loose.items[i]] = false;
    if (cut.other < state->loose.count)
        state->flags[state->loose.items[cut.other]] = false;
    outline_complete(search->outline, &search->kept, state->flags);
    flags_gather(state, true, false, candidate);
}

static bool has_new_trouble(const struct search *search, const struct examination *examination)
{
    for (size_t i = 0; i < examination->count; i++) {
        const struct symptom *each = &examination->symptoms[i];

        if ((each->kind >= SYMPTOM_CRASH || each->is_failure) &&
            !examination_find(search->original, each))
            return true;
    }
    return false;
}

static int trial_run(void *data)
{
    struct trial *trial = data;
    const struct search *search = trial->state->search;

    return excerpt_write(&(struct excerpt){search->path, trial->patient.path, &search->kept,
                                           .wanted = &trial->kept})
               ? examination_run(&trial->patient)
               : TRIAL_UNWRITTEN;
}

static struct job trial_start(size_t index, void *data)
{
    return (struct job){.function = trial_run, .data = &((struct state *)data)->trials[index]};
}

static void trial_finish(size_t index, const struct job_result *result, void *data)
{
    struct state *state = data;
    struct trial *trial = &state->trials[index];
    const struct examination *examination = trial->patient.examination;

    if (result->status == TRIAL_UNWRITTEN && !state->is_broken) {
        fputs(result->errors, stderr);
        state->is_broken = true;
    }
    state->search->replay_count++;
    trial->is_good = examination_conclude(&trial->patient, result) &&
                     examination_find(examination, state->search->goal) &&
                     !(state->is_strict && has_new_trouble(state->search, examination));
}

static void swap(void *a, void *b, size_t size)
{
    char spare[sizeof(struct selection)];

    memcpy(spare, a, size);
    memcpy(a, b, size);
    memcpy(b, spare, size);
}

static void trial_adopt(struct trial *trial)
{
    struct search *search = trial->state->search;

    swap(&search->kept, &trial->kept, sizeof search->kept);
    swap(&search->examination, &trial->patient.examination, sizeof search->examination);
    if (search->path == search->input)
        search->path = scratch_path("");
    swap(&search->path, &trial->patient.path, sizeof search->path);
    loose_find(trial->state);
}

/* Runs the pending trials. The first good one is adopted, and its cut given; else NULL. */
static const struct cut *trials_run(struct state *state)
{
    const size_t count = state->pending;

    state->pending = 0;
    if (count > 0 &&
        !jobs_run(&(struct job_plan){count, (unsigned)count, state->search->replay_seconds,
                                     trial_start, trial_finish, state}))
        state->is_broken = true;
    if (progress_is_due())
        progress_show("%zu calls are left after %zu replays",
                      outline_count_calls(state->search->outline, &state->search->kept),
                      state->search->replay_count);
    for (size_t i = 0; i < count && !state->is_broken; i++) {
        if (state->trials[i].is_good) {
            trial_adopt(&state->trials[i]);
            return &state->trials[i].cut;
        }
    }
    return NULL;
}

/* The same, once there are enough of them or this is the last. */
static const struct cut *cut_offer(struct state *state, struct cut cut, bool is_last)
{
    struct trial *trial = &state->trials[state->pending];

    trial->cut = cut;
    candidate_select(state, cut, &trial->kept);
    state->pending += trial->kept.count < state->search->kept.count;
    return is_last || state->pending == state->trial_count ? trials_run(state) : NULL;
}

/* It goes backwards, since the users of a name must go before its definition can. */
static bool runs_cut(struct state *state, size_t length, size_t stride)
{
    bool has_cut = false;

    for (size_t end = state->loose.count; end > 0 && !state_is_over(state);) {
        const size_t first = end - min_u64(end, length);
        const struct cut *made = cut_offer(state, (struct cut){first, end, SIZE_MAX}, first == 0);

        has_cut |= made != NULL;
        end = made ? made->first : first == 0 ? 0 : end - stride;
    }
    return has_cut;
}

/* A lock and its unlock may be able to go only together. */
static bool pair_cut(struct state *state)
{
    for (size_t other = state->loose.count; other-- > 1;) {
        for (size_t first = other; first-- > 0 && !state_is_over(state);) {
            if (cut_offer(state, (struct cut){first, first + 1, other}, other == 1))
                return true;
        }
    }
    return false;
}

static bool neighbours_cut(struct state *state)
{
    for (size_t length = 2; length <= LONGEST_SLIDING_RUN; length++) {
        if (runs_cut(state, length, 1))
            return true;
    }
    return false;
}

/* Starts with the trace up to where the goal shows. False if it does not show there. */
static bool state_start(struct state *state)
{
    struct search *search = state->search;
    size_t end = 0;

    search->path = search->input;
    for (search->kept.count = 0; search->kept.count < search->outline->count; search->kept.count++)
        search->kept.items[search->kept.count] = search->kept.count;
    loose_find(state);
    while (end < state->loose.count && state->loose.items[end] <= search->goal->seen_at)
        end++;
    candidate_select(state, (struct cut){end, state->loose.count, SIZE_MAX},
                     &state->trials[0].kept);
    state->pending = 1;
    return trials_run(state) != NULL;
}

static bool state_shrink(struct state *state)
{
    if (!state_start(state))
        return false;
    for (size_t length = state->loose.count; length > 1;
         length = divide_up(min_u64(length, state->loose.count), 2))
        runs_cut(state, length, length);
    while (runs_cut(state, 1, 1) || (state->loose.count <= MOST_FOR_PAIRS && pair_cut(state)) ||
           neighbours_cut(state))
        continue;
    return !state->is_broken;
}

static size_t *numbers_allocate(const struct search *search)
{
    return trace_needed(calloc(search->outline->count + 1, sizeof(size_t)));
}

bool search_run(struct search *search)
{
    struct state state = {
        search,
        .loose.items = numbers_allocate(search),
        .flags = trace_needed(calloc(search->outline->count + 1, sizeof(bool))),
        .trial_count = min_u64((uint64_t)sysconf(_SC_NPROCESSORS_ONLN), MOST_TRIALS),
    };

    search->kept.items = numbers_allocate(search);
    search->examination = examination_create();
    for (struct trial *trial = state.trials; trial < state.trials + state.trial_count; trial++)
        *trial = (struct trial){&state, .kept.items = numbers_allocate(search),
                                .patient = {scratch_path(""), &trial->kept, search->goal->statement,
                                            examination_create()}};

    /*
     * Most cuts leave a map with no unmap, or the like. Letting that pass is far quicker, and such
     * calls usually go later. If some remain, the search starts again with more care.
     */
    bool is_found = state_shrink(&state);
    if (is_found && !search->is_out_of_time && has_new_trouble(search, search->examination)) {
        state.is_strict = true;
        is_found = state_shrink(&state);
    }
    progress_erase();
    if (!is_found && !state.is_broken)
        command_fail("a second replay does not show the same: %s", search->goal->name);
    for (struct trial *trial = state.trials; trial < state.trials + state.trial_count; trial++) {
        free(trial->kept.items);
        examination_free(trial->patient.examination);
    }
    free(state.loose.items);
    free(state.flags);
    return is_found;
}
